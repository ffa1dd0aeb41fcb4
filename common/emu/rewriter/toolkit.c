#include "rewrite.h"
#include <unistd.h>

// A toolkit may share its folder with other libraries, as Debian's shares /usr/include.
static bool is_nvidias(const char *path)
{
    char start[2048] = "";
    FILE *file = fopen(path, "r");
    if (file) {
        start[fread(start, 1, sizeof start - 1, file)] = '\0';
        fclose(file);
    }
    return strstr(start, "NVIDIA");
}

const char *toolkit_header(const char *path)
{
    for (const char *slash = path; (slash = strchr(slash + 1, '/'));)
        if (access(text_of("%.*s/crt/host_config.h", (int)(slash - path), path), F_OK) == 0)
            return is_nvidias(path) ? slash + 1 : NULL;
    return NULL;
}
