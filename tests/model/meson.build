dump_poses = executable('dump-poses', 'dump-poses.c', dependencies: core)
