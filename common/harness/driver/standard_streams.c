#include "job.h"
#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

static void check_standard_output(int status, void *unused)
{
    (void)unused;
    if (status > EXIT_WRONG || (fflush(stdout) == 0 && !ferror(stdout)))
        return;
    fprintf(stderr, "%s: standard output could not be written: it is closed, or full\n",
            program_invocation_short_name);
    fflush(NULL);
    _exit(status == EXIT_OK ? EXIT_USAGE : status);
}

void guard_standard_streams(void)
{
    // open() takes the lowest free number. Opened for reading, the stream still fails every write.
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        if (fcntl(stream, F_GETFD) < 0 && open("/dev/null", O_RDONLY) < 0)
            exit(EXIT_USAGE);
    on_exit(check_standard_output, NULL);
}
