# A toolchain for ARM64, with the libraries that scripts/setup unpacks. Tests run under qemu-user.
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR aarch64)
set(CMAKE_C_COMPILER aarch64-linux-gnu-gcc)

get_filename_component(root "${CMAKE_CURRENT_LIST_DIR}/../build/arm64/root" ABSOLUTE)
set(CMAKE_LIBRARY_PATH "${root}/usr/lib/aarch64-linux-gnu")
set(CMAKE_C_STANDARD_INCLUDE_DIRECTORIES "${root}/usr/include")
set(ENV{PKG_CONFIG_LIBDIR} "${CMAKE_LIBRARY_PATH}/pkgconfig")
set(ENV{PKG_CONFIG_SYSROOT_DIR} "${root}")
set(CMAKE_CROSSCOMPILING_EMULATOR qemu-aarch64 -L /usr/aarch64-linux-gnu
  -E "GCONV_PATH=${CMAKE_LIBRARY_PATH}/gconv")
