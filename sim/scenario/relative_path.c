#include "sim/scenario/relative_path.h"

#include "replay/base/file.h"
#include "replay/base/memory.h"

#include <stdlib.h>
#include <string.h>

char *relative_path(const char *target, const char *file)
{
    const char *last_slash = strrchr(target, '/');
    char *name = copy_text(last_slash ? last_slash + 1 : target);
    if (!file)
        return name;
    char *from = path_real_folder(file);
    char *to = path_real_folder(target);
    size_t shared = 0;
    for (size_t i = 0; from[i] && from[i] == to[i]; i++)
        if (from[i] == '/')
            shared = i + 1;
    text path = {0};
    for (const char *slash = strchr(from + shared, '/'); slash; slash = strchr(slash + 1, '/'))
        text_add(&path, "../");
    text_printf(&path, "%s%s", to + shared, name);
    free(from);
    free(to);
    free(name);
    return path.bytes;
}
