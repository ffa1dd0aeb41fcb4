#include "reader.h"

#define UTF16 "UTF-16 text: convert it with `iconv -f UTF-16 -t UTF-8`, or save it as UTF-8"
#define UTF32 "UTF-32 text: convert it with `iconv -f UTF-32 -t UTF-8`, or save it as UTF-8"
#define TAR "a tar archive: unpack it with `tar xf`, and give the .mtx file inside"
#define WEB_PAGE "a web page: the download has failed, so fetch the .mtx file again"
#define MARK(bytes) bytes, sizeof(bytes) - 1

static const struct {
    size_t offset;
    const char *mark;
    size_t length;
    const char *kind;
} signatures[] = {
    {0, MARK("\x1f\x8b"), "a gzip file: unpack it with `gunzip`, or with `tar xf` if a .tar.gz"},
    {0, MARK("BZh"), "a bzip2 file: unpack it with `bunzip2`"},
    {0, MARK("\3757zXZ"), "an xz file: unpack it with `unxz`"},
    {0, MARK("\x28\xb5\x2f\xfd"), "a zstd file: unpack it with `unzstd`"},
    {0, MARK("PK\3\4"), "a zip archive: `unzip` it, or write an .npz again with scipy.io.mmwrite"},
    {257, MARK("ustar\0"), TAR},
    {257, MARK("ustar  \0"), TAR},
    {0, MARK("\xff\xfe\0\0"), UTF32},
    {0, MARK("\0\0\xfe\xff"), UTF32},
    {0, MARK("\xff\xfe"), UTF16},
    {0, MARK("\xfe\xff"), UTF16},
    {0, MARK("MATLAB "), "a MATLAB file: convert it with scipy.io.loadmat and mmwrite"},
    {0, MARK("\x93NUMPY"), "a NumPy file: convert it with numpy.load and scipy.io.mmwrite"},
    {0, MARK("version https://git-lfs"), "a Git LFS pointer: fetch the file with `git lfs pull`"},
    {0, MARK("<!DOCTYPE"), WEB_PAGE},
    {0, MARK("<!doctype"), WEB_PAGE},
    {0, MARK("<html"), WEB_PAGE},
};

static bool is_one_of(unsigned char c, const char *set)
{
    return c != '\0' && strchr(set, c);
}

// After a title and a line of counts, the third line opens with a type such as RSA: the kind of
// value, the symmetry, and assembled or elemental.
static bool is_harwell_boeing(const unsigned char *start, size_t size)
{
    size_t at = 0;
    for (int line = 1; line < 3 && at < size; at++)
        line += start[at] == '\n';
    return at + 4 <= size && is_one_of(start[at], "RCPIQrcpiq") &&
           is_one_of(start[at + 1], "SUHZRsuhzr") && is_one_of(start[at + 2], "AEae") &&
           start[at + 3] == ' ';
}

const char *foreign_file_kind(const unsigned char *start, size_t size)
{
    for (size_t i = 0; i < sizeof signatures / sizeof signatures[0]; i++)
        if (signatures[i].offset + signatures[i].length <= size &&
            memcmp(start + signatures[i].offset, signatures[i].mark, signatures[i].length) == 0)
            return signatures[i].kind;

    // With no byte-order mark, UTF-16 shows in every other byte being zero.
    if (size >= 4 && start[0] && !start[1] && start[2] && !start[3])
        return "UTF-16 text: convert it with `iconv -f UTF-16LE -t UTF-8`";
    if (size >= 4 && !start[0] && start[1] && !start[2] && start[3])
        return "UTF-16 text: convert it with `iconv -f UTF-16BE -t UTF-8`";

    if (is_harwell_boeing(start, size))
        return "a Harwell-Boeing or Rutherford-Boeing file: download the Matrix Market version, or "
               "convert it with SuiteSparse's RBio";
    return NULL;
}
