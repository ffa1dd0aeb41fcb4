// What is written waits in a file with no name, which vanishes however the program ends. A commit
// copies it to a temporary file beside the target and renames that, which is a single step.

#include "harness.h"
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

struct OutputFile {
    FILE *stream;
    const char *target; // the path, with links followed; NULL for a device or a pipe, which stays
    const char *label;  // the option and the path, for messages
};

// ---- Paths ----

// The path of `name` in the folder that holds `path`.
static const char *beside(const char *path, const char *name)
{
    int folder = name[0] == '/' ? 0 : (int)(basename(path) - path);
    return text_of("%.*s%s", folder, path, name);
}

// Such a path stands for a file that the shell has opened, perhaps to append to it.
static bool names_a_descriptor(const char *path)
{
    return strncmp(path, "/dev/fd/", strlen("/dev/fd/")) == 0 ||
           strncmp(path, "/proc/", strlen("/proc/")) == 0;
}

// Unlike realpath, this follows a link to a file that does not exist yet. NULL if links go round.
static const char *follow_links(const char *path)
{
    enum { MAX_LINKS = 40 };
    for (int links = 0; links < MAX_LINKS; links++) {
        char link[PATH_MAX] = "";
        if (names_a_descriptor(path) || readlink(path, link, sizeof link - 1) < 0)
            return text_of("%s", path);
        path = beside(path, link);
    }
    errno = ELOOP;
    return NULL;
}

static bool same_inode(const struct stat *a, const struct stat *b)
{
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

bool same_file(const char *path, const char *other)
{
    struct stat a, b;
    if (stat(path, &a) == 0 && stat(other, &b) == 0)
        return same_inode(&a, &b) && !S_ISCHR(a.st_mode);

    path = follow_links(path);
    other = follow_links(other);
    return path && other && stat(beside(path, "."), &a) == 0 && stat(beside(other, "."), &b) == 0 &&
           same_inode(&a, &b) && strcmp(basename(path), basename(other)) == 0;
}

// ---- Temporary files: Ctrl-C and its kin wait for as long as one has a name ----

static const int held_signals[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGXCPU, SIGXFSZ};
enum { HELD_SIGNALS = sizeof held_signals / sizeof held_signals[0] };
static struct sigaction usual_actions[HELD_SIGNALS];
static volatile sig_atomic_t waiting_signal;

static void note_signal(int number)
{
    waiting_signal = number;
}

// Blocking them would not do: one of OpenMP's or CUDA's threads would take the signal instead.
static void hold_signals(void)
{
    struct sigaction note = {.sa_handler = note_signal, .sa_flags = SA_RESTART};
    waiting_signal = 0;
    for (int i = 0; i < HELD_SIGNALS; i++)
        sigaction(held_signals[i], &note, &usual_actions[i]);
}

static void release_signals(void)
{
    for (int i = 0; i < HELD_SIGNALS; i++)
        sigaction(held_signals[i], &usual_actions[i], NULL);
    if (waiting_signal)
        raise(waiting_signal);
}

// Returns a descriptor, or -1. mkstemp would ignore the umask and the folder's default permissions.
static int create_beside(const char *target, mode_t mode, const char **path)
{
    for (unsigned attempt = 0;; attempt++) {
        *path = beside(target, text_of(".partial-%ld-%u", (long)getpid(), attempt));
        int descriptor = open(*path, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, mode);
        if (descriptor >= 0 || errno != EEXIST)
            return descriptor;
    }
}

// ---- Opening ----

__attribute__((noreturn)) static void refuse(const OutputFile *file, const char *cause)
{
    fail(EXIT_USAGE, "%s: cannot write it: %s", file->label, cause);
}

// Making the file in the target's own folder proves that the folder can be written.
static FILE *open_nameless(const OutputFile *file)
{
    const char *path;
    hold_signals();
    int descriptor = create_beside(file->target, 0600, &path);
    int cause = errno;
    if (descriptor >= 0)
        unlink(path);
    release_signals();

    if (descriptor >= 0)
        return fdopen(descriptor, "w+");
    refuse(file, cause == ENOENT   ? "its folder does not exist"
                 : cause == EACCES ? "its folder is read-only"
                                   : strerror(cause));
}

static bool is_open_as(FILE *stream, const struct stat *status)
{
    struct stat opened;
    return fstat(fileno(stream), &opened) == 0 && same_inode(&opened, status);
}

static FILE *open_path(OutputFile *file, const char *path)
{
    struct stat status;
    const char *target;
    bool exists = stat(path, &status) == 0;
    if ((!exists && errno != ENOENT) || !(target = follow_links(path)))
        refuse(file, strerror(errno));

    if (exists) {
        if (S_ISDIR(status.st_mode))
            refuse(file, "it is a folder");
        // Sharing the stream keeps the two kinds of output in order.
        if (is_open_as(stdout, &status))
            return stdout;
        if (is_open_as(stderr, &status))
            return stderr;
        if (!S_ISREG(status.st_mode) || names_a_descriptor(target))
            return fopen(path, "ae");
        // A rename would replace a read-only file without complaint.
        if (access(path, W_OK) != 0 || !(status.st_mode & (S_IWUSR | S_IWGRP | S_IWOTH)))
            refuse(file, "it is read-only");
    }
    file->target = target;
    return open_nameless(file);
}

OutputFile *output_open(const char *option, const char *path)
{
    if (path[0] == '\0')
        fail(EXIT_USAGE, "%s: the file name is empty", option);
    OutputFile *file = calloc(1, sizeof *file);
    if (!file)
        fail(EXIT_USAGE, "%s: out of memory", option);
    file->label = text_of("%s %.1000s", option, path);
    file->stream = strcmp(path, "-") == 0 ? stdout : open_path(file, path);
    if (!file->stream)
        refuse(file, strerror(errno));
    return file;
}

FILE *output_stream(OutputFile *file)
{
    return file->stream;
}

// ---- Committing ----

static bool copy_contents(FILE *from, int to)
{
    char block[1 << 16];
    if (fseek(from, 0, SEEK_SET) != 0)
        return false;
    for (size_t size; (size = fread(block, 1, sizeof block, from)) > 0;)
        for (size_t done = 0; done < size;) {
            ssize_t written = write(to, block + done, size - done);
            if (written < 0)
                return false;
            done += (size_t)written;
        }
    return !ferror(from);
}

// As far as it is allowed: only root may give a file away, and some file systems have no modes.
static void copy_permissions(const struct stat *old, int to)
{
    bool same_group =
        fchown(to, old->st_uid, old->st_gid) == 0 || fchown(to, (uid_t)-1, old->st_gid) == 0;
    fchmod(to, old->st_mode & (same_group ? 0777 : 0707));
}

// Returns 0, or the errno of the step that failed.
static int replace_target(const OutputFile *file)
{
    struct stat old;
    bool exists = stat(file->target, &old) == 0;
    const char *path;
    int descriptor = create_beside(file->target, exists ? 0600 : 0666, &path);
    if (descriptor < 0)
        return errno;
    if (exists)
        copy_permissions(&old, descriptor);

    // A network file system may report a full disk only at fsync or close.
    int cause = copy_contents(file->stream, descriptor) && fsync(descriptor) == 0 ? 0 : errno;
    if (close(descriptor) != 0 && !cause)
        cause = errno;
    if (!cause && rename(path, file->target) != 0)
        cause = errno;
    if (cause)
        unlink(path);
    return cause;
}

void output_commit(OutputFile *file)
{
    if (fflush(file->stream) != 0)
        refuse(file, strerror(errno));
    if (ferror(file->stream))
        refuse(file, "a write failed; is the disk full?");

    if (file->target) {
        hold_signals();
        int cause = replace_target(file);
        release_signals();
        if (cause)
            refuse(file, strerror(cause));
    }
    if (file->stream != stdout && file->stream != stderr)
        fclose(file->stream);
    free(file);
}
