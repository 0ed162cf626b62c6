# Cross-builds into ./prefix what Skinmap links on Windows. Run it in a cache folder.

HERE := $(dir $(abspath $(lastword $(MAKEFILE_LIST))))
HOST := x86_64-w64-mingw32ucrt
PREFIX := $(CURDIR)/prefix
JOBS := -j$(shell nproc)
SHELL := bash
.SHELLFLAGS := -euo pipefail -c
.NOTPARALLEL:
.SECONDARY:
.DELETE_ON_ERROR:

libraries: cross.ini $(addprefix done/,glib libpng gimp-imports assimp draco meshoptimizer libwebp libisal)

done/source-%:
	$(HERE)fetch-source $*
	mkdir -p done $(PREFIX)/{bin,include,lib/pkgconfig,licenses}
	touch $@

cross.ini: $(HERE)cross.ini.in
	sed 's|@HOST@|$(HOST)|; s|@PREFIX@|$(PREFIX)|' $< >$@

# $(call pkgconfig,NAME,VERSION,CFLAGS,LIBS,REQUIRES)
pkgconfig = printf 'Name: %s\nDescription:\nVersion: %s\nCflags: %s\nLibs: %s\nRequires: %s\n' \
  $1 $2 "-I$(PREFIX)/include $3" "-L$(PREFIX)/lib $4" "$5" >$(PREFIX)/lib/pkgconfig/$1.pc

# $(call configure,SOURCE,OPTIONS), and likewise for the other build systems
configure = mkdir -p build/$(@F) && cd build/$(@F) && ../../src/$1/configure --quiet \
  --host=x86_64-w64-mingw32 CC=$(HOST)-gcc CFLAGS=-O1 CPPFLAGS=-I$(PREFIX)/include \
  LDFLAGS="-L$(PREFIX)/lib" $(foreach tool,ar dlltool nm objdump ranlib strip windres,\
  $(shell tr a-z A-Z <<<$(tool))=$(HOST)-$(tool)) RC=$(HOST)-windres \
  --prefix=$(PREFIX) --disable-dependency-tracking $2 && make -s $(JOBS) V=0 install
meson = meson setup --reconfigure --cross-file cross.ini --prefix=$(PREFIX) --buildtype=plain \
  --wrap-mode=nodownload build/$(@F) src/$1 $2
cmake = cmake -G Ninja -S src/$1 -B build/$(@F) -Wno-dev -DCMAKE_SYSTEM_NAME=Windows \
  -DCMAKE_C_COMPILER=$(HOST)-gcc -DCMAKE_CXX_COMPILER=$(HOST)-g++ \
  -DCMAKE_RC_COMPILER=$(HOST)-windres -DCMAKE_BUILD_TYPE=Release -DBUILD_SHARED_LIBS=OFF \
  -DCMAKE_CXX_FLAGS_RELEASE="-O1 -DNDEBUG" -DCMAKE_FIND_ROOT_PATH=$(PREFIX) \
  -DCMAKE_FIND_ROOT_PATH_MODE_INCLUDE=ONLY -DCMAKE_FIND_ROOT_PATH_MODE_LIBRARY=ONLY \
  -DCMAKE_INSTALL_PREFIX=$(PREFIX) $2

# DLLs that GIMP has. They are built for their headers and for the tests, and are not shipped.

done/zlib: done/source-zlib
	cd src/zlib && $(HOST)-gcc -O1 -shared -DZLIB_DLL -o $(PREFIX)/bin/zlib1.dll *.c \
	  -Wl,--out-implib,$(PREFIX)/lib/libz.dll.a && cp zlib.h zconf.h $(PREFIX)/include
	$(call pkgconfig,zlib,1.3.1,,-lz)
	touch $@

done/libpng: done/source-libpng1.6 done/zlib
	$(call configure,libpng1.6,--disable-static --disable-tests --disable-tools)
	touch $@

# Its makefile waits for the config.h of the folder above, but never reads it.
done/libintl: done/source-gettext
	mkdir -p build && touch build/config.h
	$(call configure,gettext/gettext-runtime/intl,--disable-static --enable-threads=windows)
	touch $@

done/libffi: done/source-libffi
	cd src/libffi && autoreconf --install
	$(call configure,libffi,--disable-static --disable-docs --disable-multi-os-directory)
	touch $@

done/pcre2: done/source-pcre2
	$(call cmake,pcre2,-DCMAKE_C_FLAGS_RELEASE= -DPCRE2_BUILD_PCRE2GREP=OFF -DPCRE2_BUILD_TESTS=OFF)
	ninja --quiet -C build/pcre2 install
	touch $@

done/glib: done/source-glib2.0 $(addprefix done/,zlib libintl libffi pcre2) | cross.ini
	$(call meson,glib2.0,-Dtests=false -Dnls=disabled -Dintrospection=disabled -Dsysprof=disabled)
	meson install --quiet -C build/glib
	touch $@

# The rest of GIMP's DLLs are only imported from. Their headers are Debian's.

done/gimp-imports: done/source-gimp $(HERE)import-library
	ln -sfn /usr/include/gexiv2 $(PREFIX)/include/gexiv2
	for name in gimp{,base,color,config,math,widgets} ../libgimp/gimpui; do \
	  def=$$(realpath -m src/gimp/lib$${name##*/}/$$name.def); name=$${name##*/}; \
	  $(HOST)-dlltool -d $$def -D lib$$name-3.0-0.dll -l $(PREFIX)/lib/lib$$name-3.0.dll.a; \
	done
	$(HERE)import-library $(HOST) $(PREFIX)/lib $(IMPORTED)
	$(call pkgconfig,json-glib-1.0,$$(pkg-config --modversion json-glib-1.0),\
	  -I/usr/include/json-glib-1.0,-ljson-glib-1.0,gio-2.0)
	$(call pkgconfig,gdk-pixbuf-2.0,$$(pkg-config --modversion gdk-pixbuf-2.0),\
	  -I/usr/include/gdk-pixbuf-2.0,-lgdk_pixbuf-2.0,gio-2.0)
	$(call pkgconfig,gimpui-3.0,$$(pkg-config --modversion gimpui-3.0),$(GIMP_HEADERS),\
	  $$(echo -lgimp{ui,widgets,,base,color,config,math}-3.0) $(IMPORTED:%=-l%),gio-2.0 gmodule-2.0)
	touch $@

IMPORTED := atk-1.0 babl-0.1 cairo gdk-3 gdk_pixbuf-2.0 gegl-0.4 gexiv2 gtk-3 json-glib-1.0 \
  pango-1.0 pangocairo-1.0
GIMP_HEADERS := $(addprefix -I/usr/include/,atk-1.0 babl-0.1 cairo gdk-pixbuf-2.0 gegl-0.4 gimp-3.0 \
  gtk-3.0 harfbuzz pango-1.0)

# What GIMP lacks is linked statically, and its license travels with the plug-in.

# Debian takes the bundled libraries out of Assimp's archive, so its own copies go in their place.
done/assimp: $(addprefix done/,source-assimp source-pugixml zlib)
	cd src/assimp/contrib && mkdir -p rapidjson/include utf8cpp stb && \
	  ln -sfn ../../pugixml pugixml && ln -sfn ../../zlib/contrib/minizip unzip && \
	  ln -sfn /usr/include/rapidjson rapidjson/include/rapidjson && \
	  ln -sfn /usr/include/utf8cpp utf8cpp/source && ln -sf /usr/include/stb/stb_image.h stb/
	: >src/assimp/code/AssetLib/glTF/glTFExporter.cpp  # glTF 1, and deaf to its switch
	$(call cmake,assimp,$(addprefix -DASSIMP_,$(ASSIMP_OFF:=\=OFF) $(ASSIMP_ON:=\=ON)) \
	  -DCMAKE_CXX_FLAGS="-DASSIMP_BUILD_NO_GLTF1_EXPORTER -DASSIMP_BUILD_NO_GLTF1_IMPORTER")
	ninja --quiet -C build/assimp install
	$(HOST)-g++ -O1 -c -o build/pugixml.o src/pugixml/src/pugixml.cpp
	$(HOST)-ar rs $(PREFIX)/lib/libassimp.a build/pugixml.o
	$(call pkgconfig,assimp,5.4.3,,-lassimp,zlib)
	cp src/assimp/LICENSE $(PREFIX)/licenses/assimp.txt
	cp src/pugixml/LICENSE.md $(PREFIX)/licenses/pugixml.txt
	cp src/zlib/LICENSE $(PREFIX)/licenses/minizip.txt
	cp /usr/share/doc/rapidjson-dev/copyright $(PREFIX)/licenses/rapidjson.txt
	cp /usr/share/doc/libutfcpp-dev/copyright $(PREFIX)/licenses/utfcpp.txt
	cp /usr/share/doc/libstb-dev/copyright $(PREFIX)/licenses/stb.txt
	touch $@

ASSIMP_OFF := BUILD_ALL_IMPORTERS_BY_DEFAULT BUILD_ALL_EXPORTERS_BY_DEFAULT BUILD_TESTS BUILD_ZLIB \
  WARNINGS_AS_ERRORS
ASSIMP_ON := BUILD_MINIZIP $(patsubst %,BUILD_%_IMPORTER,COLLADA FBX GLTF OBJ) \
  $(patsubst %,BUILD_%_EXPORTER,FBX GLTF)

# Draco has no target for its decoder alone, which compiles in a third of the time.
done/draco: done/source-draco
	$(call cmake,draco,-DDRACO_JS_GLUE=OFF)
	cd build/draco && objects=$$(ninja -t inputs draco_static | grep 'obj$$' | grep -vE 'encod|/io/') && \
	  ninja --quiet $$objects && $(HOST)-ar qcs $(PREFIX)/lib/libdraco.a $$objects
	$(call pkgconfig,draco,1.5.6,-I$(CURDIR)/src/draco/src -I$(CURDIR)/build/draco,-ldraco)
	cp src/draco/LICENSE $(PREFIX)/licenses/draco.txt
	touch $@

done/meshoptimizer: done/source-meshoptimizer
	$(call cmake,meshoptimizer,)
	ninja --quiet -C build/meshoptimizer install
	cp src/meshoptimizer/LICENSE.md $(PREFIX)/licenses/meshoptimizer.txt
	touch $@

done/libwebp: done/source-libwebp
	$(call cmake,libwebp,$(patsubst %,-DWEBP_BUILD_%=OFF,ANIM_UTILS CWEBP DWEBP EXTRAS GIF2WEBP \
	  IMG2WEBP LIBWEBPMUX VWEBP WEBPINFO WEBPMUX))
	ninja --quiet -C build/libwebp webpdecoder
	cp build/libwebp/libwebpdecoder.a $(PREFIX)/lib
	$(call pkgconfig,libwebp,1.5.0,-I$(CURDIR)/src/libwebp/src,-lwebpdecoder)
	cp src/libwebp/COPYING $(PREFIX)/licenses/libwebp.txt
	touch $@

# Version 2.31 saves its caller's 16-byte registers 8 bytes apart, which spoils filtered PNG rows.
done/libisal: done/source-libisal
	sed -i 's/\(xmm_save_mem_offset + [0-9]\)\*8/\1*16/' src/libisal/igzip/encode_df_0[46].asm
	make -s $(JOBS) -C src/libisal -f Makefile.unx arch=mingw units="igzip crc" \
	  CC=$(HOST)-gcc AR=$(HOST)-ar lib
	cp src/libisal/bin/isa-l.a $(PREFIX)/lib/libisal.a
	cp -rT src/libisal/include $(PREFIX)/include/isa-l
	$(call pkgconfig,libisal,2.31.1,,-lisal)
	cp src/libisal/LICENSE $(PREFIX)/licenses/isa-l.txt
	touch $@
