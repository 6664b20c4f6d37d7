// Lines of bash, for shell(), that use the build as a packager and a programmer would.
#ifndef SUPPORT_INSTALLED_H
#define SUPPORT_INSTALLED_H

// The checkout's make, apart from the one that runs the tests.
#define MAKE "env -u MAKEFLAGS -u MAKELEVEL -u DESTDIR make -s -C \"$SOURCE\" "

// `-o all` takes the build as it is, since other tests are using it.
#define MAKE_AS_BUILT MAKE "-o all BUILD=\"$BUILD\" LDCONFIG=true "

// Installs under ./usr, and points pkg-config and the loader there.
#define INSTALL                                                                                    \
  MAKE_AS_BUILT "install PREFIX=\"$PWD/usr\" || exit\n"                                            \
                "export PKG_CONFIG_PATH=$PWD/usr/lib/pkgconfig "                                   \
                "LD_LIBRARY_PATH=$PWD/usr/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}\n"

#define STRICT_CC "${CC:-cc} -std=c11 -Wall -Wextra -Wpedantic -Wconversion -Werror "
#define WITH_LIBRARY " $(pkg-config --cflags --libs nqueens) "

#endif
