// Runs a command and prints its seconds and its peak kilobytes. A child inherits the peak of the
// process that starts it, so that process has to be this small.

#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

int main(int count, char **arguments) {
  struct timespec start, end;
  struct rusage usage;
  int status;
  clock_gettime(CLOCK_MONOTONIC, &start);
  pid_t child = count > 1 ? vfork() : -1;
  if (child == 0) {
    execvp(arguments[1], arguments + 1);
    _exit(127);
  }
  if (child < 0 || wait4(child, &status, 0, &usage) < 0 || status != 0)
    return 1;
  clock_gettime(CLOCK_MONOTONIC, &end);
  printf("%.9f %ld\n", end.tv_sec - start.tv_sec + (end.tv_nsec - start.tv_nsec) * 1e-9, usage.ru_maxrss);
}
