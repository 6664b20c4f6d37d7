// hold FILE COMMAND...: runs the command while FILE is locked as a count locks its checkpoint.
#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

int main(int argc, char **argv) {
  const struct flock whole = {.l_type = F_WRLCK, .l_whence = SEEK_SET};
  if (argc > 2 && fcntl(open(argv[1], O_RDWR), F_OFD_SETLK, &whole) == 0) // NOLINT(*-cloexec-*)
    execvp(argv[2], argv + 2);
  perror("hold");
  return 3;
}
