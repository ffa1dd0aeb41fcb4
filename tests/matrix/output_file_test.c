// An output file is whole or absent, however the program ends. Each writer runs in a child process.
#include "../test.h"
#include "harness/harness.h"
#include <fcntl.h>
#include <ftw.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

// What happens between the writing and the commit.
typedef enum {
    NOTHING,
    EXIT,
    CTRL_C,
    KILL,
    FULL_WHILE_WRITING,
    FULL_WHILE_COMMITTING,
    SIGNAL_WHILE_COMMITTING
} Mishap;

enum { ROOMY = 4096 }; // bytes

static char said[2048]; // by the last child, on standard error

// A limit on the size of files stands in for a full disk. Unless ignored, its signal ends a
// program.
static void limit_files(bool with_signal)
{
    signal(SIGXFSZ, with_signal ? SIG_DFL : SIG_IGN);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){2, ROOMY});
}

__attribute__((noreturn)) static void write_new(const char *path, Mishap mishap)
{
    OutputFile *file = output_open("--out", path);
    fputs("opened\n", stderr);
    if (mishap == FULL_WHILE_WRITING)
        limit_files(false);
    fputs("new\n", output_stream(file));
    if (mishap != NOTHING)
        fflush(output_stream(file));
    if (mishap == FULL_WHILE_WRITING) // room comes free again, but too late
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){ROOMY, ROOMY});

    signal(SIGINT, SIG_DFL); // a shell starts background jobs with it ignored
    if (mishap == EXIT)
        exit(1);
    if (mishap == CTRL_C || mishap == KILL)
        raise(mishap == KILL ? SIGKILL : SIGINT);
    if (mishap == FULL_WHILE_COMMITTING || mishap == SIGNAL_WHILE_COMMITTING)
        limit_files(mishap == SIGNAL_WHILE_COMMITTING);
    output_commit(file);
    exit(0);
}

// Returns the status as a shell would. The child's standard output is appended to "stdout".
static int run_writer(const char *path, Mishap mishap)
{
    int ends[2], status;
    if (pipe(ends) != 0)
        abort();
    if (fork() == 0) {
        dup2(ends[1], STDERR_FILENO);
        dup2(open("stdout", O_WRONLY | O_APPEND), STDOUT_FILENO);
        write_new(path, mishap);
    }
    close(ends[1]);
    wait(&status);
    memset(said, 0, sizeof said);
    if (read(ends[0], said, sizeof said - 1) < 0)
        abort();
    close(ends[0]);
    return WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
}

static bool writes(const char *path)
{
    return run_writer(path, NOTHING) == 0;
}

// ---- Looking at the folder ----

static void put(const char *path, const char *text, mode_t mode)
{
    FILE *file = fopen(path, "w");
    if (!file || fputs(text, file) < 0 || fclose(file) != 0 || chmod(path, mode) != 0)
        abort();
}

static bool holds(const char *path, const char *text)
{
    char found[64] = "";
    int descriptor = open(path, O_RDONLY | O_NONBLOCK);
    bool read_it = read(descriptor, found, sizeof found - 1) >= 0;
    close(descriptor);
    return read_it && strcmp(found, text) == 0;
}

static mode_t mode_of(const char *path)
{
    struct stat status;
    return lstat(path, &status) == 0 ? status.st_mode : 0;
}

static int files_seen;

static int count_file(const char *path, const struct stat *status, int type)
{
    (void)path, (void)status, (void)type;
    files_seen++;
    return 0;
}

static int count_files(void)
{
    files_seen = 0;
    ftw(".", count_file, 4);
    return files_seen;
}

static int remove_file(const char *path, const struct stat *status, int type, struct FTW *place)
{
    (void)status, (void)type, (void)place;
    return remove(path);
}

// ---- The tests ----

static void test_writing(void)
{
    int before = count_files();
    check(writes("fresh") && holds("fresh", "new\n") && mode_of("fresh") == (S_IFREG | 0644) &&
              count_files() == before + 1,
          "a new file follows the umask, and is all that is left");

    put("old", "something longer\n", 0640);
    check(writes("old") && holds("old", "new\n") && mode_of("old") == (S_IFREG | 0640),
          "a replaced file keeps its permissions");

    put("target", "old\n", 0644);
    check(symlink("../target", "folder/link") == 0 && writes("folder/link") &&
              holds("target", "new\n") && S_ISLNK(mode_of("folder/link")),
          "a symbolic link is followed");
    check(symlink("folder/later", "dangling") == 0 && writes("dangling") &&
              holds("folder/later", "new\n"),
          "a link to a file that does not exist yet is followed");
}

static void test_direct_writing(void)
{
    put("stdout", "old\n", 0644);
    check(writes("-") && holds("stdout", "old\nnew\n"), "- is standard output");
    check(writes("/dev/stdout") && holds("stdout", "old\nnew\nnew\n"),
          "/dev/stdout adds to the file that the shell opened");

    char path[32];
    put("log", "old\n", 0644);
    int log = open("log", O_WRONLY | O_APPEND);
    snprintf(path, sizeof path, "/dev/fd/%d", log);
    check(writes(path) && holds("log", "old\nnew\n"), "so does /dev/fd/N");
    close(log);

    int reader = mkfifo("pipe", 0600) == 0 ? open("pipe", O_RDONLY | O_NONBLOCK) : -1;
    bool direct = reader >= 0 && writes("pipe") && S_ISFIFO(mode_of("pipe"));
    check(direct && holds("pipe", "new\n"), "a pipe is written directly");
    close(reader);

    // Run as root, a writer that replaced the pipe would replace these devices too.
    check(direct && writes("/dev/null"), "/dev/null is written directly");
    check(direct && run_writer("/dev/full", NOTHING) == 2 && strstr(said, "No space left"),
          "a full device is noticed");
}

static void check_refused(const char *path, const char *cause)
{
    if (!check(run_writer(path, NOTHING) == 2 && strstr(said, "--out") && strstr(said, cause) &&
                   strchr(said, '\n') == strrchr(said, '\n'),
               "output_open refuses '%s' in one line", path))
        printf("    %s", said);
}

static void test_refusals(void)
{
    put("read-only", "old\n", 0444);
    if (symlink("loop", "loop") != 0 || mkdir("locked", 0555) != 0)
        abort();
    check_refused("", "empty");
    check_refused("folder", "it is a folder");
    check_refused("missing/x", "its folder does not exist");
    check_refused("missing/", "its folder does not exist");
    check_refused("read-only", "it is read-only");
    check_refused("read-only/x", "Not a directory");
    check_refused("loop", "symbolic links");
    if (geteuid() != 0) // no folder is read-only to root
        check_refused("locked/x", "its folder is read-only");
    unlink("loop");
}

static void check_survives(const char *name, Mishap mishap, int status)
{
    put("kept", "old\n", 0644);
    int before = count_files();
    check(run_writer("kept", mishap) == status && run_writer("absent", mishap) == status &&
              holds("kept", "old\n") && count_files() == before,
          "%s keeps the old file and leaves no other", name);
}

static void test_same_file(void)
{
    check(link("target", "hard") == 0 && same_file("target", "hard") &&
              same_file("folder/link", "./target"),
          "same_file sees through links");
    check(symlink("future", "to-future") == 0 && same_file("to-future", "folder/../future"),
          "same_file works before the file exists");
    check(!same_file("target", "fresh") && !same_file("future", "folder/future") &&
              !same_file("future", "other") && !same_file("target", "future") &&
              !same_file("/dev/null", "/dev/null"),
          "same_file tells different files apart");
}

int main(void)
{
    char folder[] = "/tmp/output-XXXXXX";
    umask(022);
    if (!mkdtemp(folder) || chdir(folder) != 0 || mkdir("folder", 0755) != 0)
        return 1;
    put("stdout", "", 0644);

    test_writing();
    test_direct_writing();
    test_refusals();
    check_survives("an early exit", EXIT, 1);
    check_survives("Ctrl-C", CTRL_C, 128 + SIGINT);
    check_survives("kill -9", KILL, 128 + SIGKILL);
    check_survives("a disk that fills while writing", FULL_WHILE_WRITING, 2);
    check_survives("a disk that fills during the commit", FULL_WHILE_COMMITTING, 2);
    check_survives("a signal during the commit", SIGNAL_WHILE_COMMITTING, 128 + SIGXFSZ);
    test_same_file();
    return nftw(folder, remove_file, 4, FTW_DEPTH | FTW_PHYS) == 0 ? 0 : 1;
}
