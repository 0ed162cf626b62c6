# Adds to the prefix the DLLs that the plug-in needs to answer GIMP in batch mode.

TESTS := $(dir $(abspath $(lastword $(MAKEFILE_LIST))))
include $(TESTS)../../build-aux/windows/libraries.mk

runtime: libraries $(addprefix done/,libgimp gdk-pixbuf absent json-glib launcher)

# $(call flags,PACKAGES)
flags = $$(PKG_CONFIG_LIBDIR=$(PREFIX)/lib/pkgconfig pkg-config --cflags --libs $1)

done/lcms2: done/source-lcms2
	$(HOST)-gcc -shared -Isrc/lcms2/include -o $(PREFIX)/bin/liblcms2-2.dll src/lcms2/src/*.c \
	  -Wl,--out-implib,$(PREFIX)/lib/liblcms2.dll.a
	cp src/lcms2/include/*.h $(PREFIX)/include
	touch $@

done/babl: done/source-babl | cross.ini
	$(call meson,babl,-Dwith-docs=false -Dwith-lcms=false -Denable-gir=false -Dgi-docgen=disabled)
	ninja --quiet -C build/babl babl/libbabl-0.1-0.dll
	cp build/babl/babl/libbabl-0.1-0.dll $(PREFIX)/bin
	touch $@

done/gdk-pixbuf: $(addprefix done/,source-gdk-pixbuf glib libpng)
	$(call meson,gdk-pixbuf,--auto-features=disabled -Dpng=enabled -Djpeg=disabled -Dgif=disabled \
	  -Dbuiltin_loaders=png -Dman=false \
	  -Dtests=false -Dinstalled_tests=false)
	ninja --quiet -C build/gdk-pixbuf gdk-pixbuf/libgdk_pixbuf-2.0-0.dll
	cp build/gdk-pixbuf/gdk-pixbuf/libgdk_pixbuf-2.0-0.dll $(PREFIX)/bin
	touch $@

done/json-glib: $(addprefix done/,source-json-glib glib)
	$(call meson,json-glib,--auto-features=disabled -Dtests=false)
	ninja --quiet -C build/json-glib json-glib/libjson-glib-1.0-0.dll
	cp build/json-glib/json-glib/libjson-glib-1.0-0.dll $(PREFIX)/bin
	touch $@

# Only GEGL's library is built. Its operations, which would use libjpeg, are not.
done/gegl: $(addprefix done/,source-gegl glib libpng gimp-imports babl)
	$(call pkgconfig,libjpeg,2.0,,)
	$(call pkgconfig,babl-0.1,$$(pkg-config --modversion babl-0.1),-I/usr/include/babl-0.1,-lbabl-0.1)
	$(call meson,gegl,--auto-features=disabled -Ddocs=false -Dintrospection=false)
	ninja --quiet -C build/gegl gegl/libgegl-0.4-0.dll
	cp build/gegl/gegl/libgegl-0.4-0.dll $(PREFIX)/bin
	touch $@

# GIMP's own build wants all that the program needs, so its libraries are compiled directly.
done/libgimp: $(addprefix done/,gegl lcms2)
	mkdir -p build/libgimp && cp $(TESTS)gimp-config.h build/libgimp/config.h
	ln -sfn /usr/include/fontconfig build/libgimp/fontconfig
	$(HERE)import-library $(HOST) $(PREFIX)/lib fontconfig pangoft2-1.0
	touch build/libgimp/stamp-{pdbgen,gimp{base,compat,config}enums}.h
	cp /usr/include/gimp-3.0/libgimpbase/gimpversion.h src/gimp/libgimpbase
	cd src/gimp && { \
	  printf '#include "%s"\n' config.h libgimp/gimp.h libgimpbase/gimpbase-private.h; \
	  glib-mkenums --vhead 'GType @enum_name@_get_type (void) { static const G@Type@Value values[] = {' \
	    --vprod '{ @VALUENAME@, "@VALUENAME@", "@valuenick@" },' \
	    --vtail '{ 0 } }; static GType type; return type ?: (type = g_@type@_register_static ("@EnumName@", values)); }' \
	    libgimp/gimpenums.h; \
	  cat libgimp/gimpenums.c.tail; } >libgimp/gimpenums.c
	cd src/gimp && for name in gimp{base,math,color,config,}; do \
	  sources=$$(ls lib$$name/gimp*.c); macro=GIMP_$${name#gimp}_COMPILATION; macro=$${macro/__/_}; \
	  [ $$name != gimp ] || sources="libgimp/gimpenums.c $$(sed -n \
	    "/^pdb_wrappers_sources/,/^libgimp_headers_intro/s|^ *'\(.*\.c\)',|libgimp/\1|p" libgimp/meson.build)"; \
	  $(HOST)-gcc -shared -w -I/usr/include/freetype2 -I. -I../../build/libgimp -D$${macro^^} -o $(PREFIX)/bin/lib$$name-3.0-0.dll \
	    $$sources lib$$name/$$name.def $(call flags,gimpui-3.0 gio-windows-2.0) \
	    -llcms2 -lfontconfig -lpangoft2-1.0 -lole32 -luuid; \
	done
	touch $@

# Wine loads a program whose DLLs lack functions, and stops it if one is called. So empty DLLs do
# for the dialogs' libraries, and show that batch mode uses none of them.
done/absent: done/gimp-imports
	for name in gimp{ui,widgets}-3.0-0 atk-1.0-0 cairo-2 g{d,t}k-3-0 gexiv2-2 pango{,cairo,ft2}-1.0-0 \
	  fontconfig-1; do \
	  $(HOST)-gcc -shared -o $(PREFIX)/bin/lib$$name.dll -xc - <<<'int absent;'; \
	done
	touch $@

done/launcher: $(TESTS)launcher.c
	$(HOST)-gcc -municode -o $(PREFIX)/bin/launcher.exe $<
	touch $@
