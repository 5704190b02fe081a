#include "base/stored.h"

#include "base/error.h"

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <xxhash.h>

void lg_stored_stamp(const lg_format *format, void *bytes)
{
    memcpy(bytes, format->magic, format->magic_size);
    memcpy((char *)bytes + format->magic_size, &format->version, format->version_size);
}

/* 0 if the bytes do not start as this format does. */
static uint32_t stamped_version(const lg_format *format, const void *bytes, size_t size)
{
    uint32_t version = 0;
    if (size >= format->magic_size + format->version_size &&
        memcmp(bytes, format->magic, format->magic_size) == 0)
        memcpy(&version, (const char *)bytes + format->magic_size, format->version_size);
    return version;
}

static bool is_known(const lg_format *format, uint32_t version, lg_error *error)
{
    return version <= format->version ||
           lg_fail(error, LG_ERROR_DAMAGED,
                   "the %s is of version %u, from a later Largesse; this one reads version %u",
                   format->name, version, format->version);
}

bool lg_stored_damaged(const lg_format *format, lg_error *error)
{
    return lg_fail(error, LG_ERROR_DAMAGED, "the %s is cut short or damaged", format->name);
}

uint32_t lg_stored_version(const lg_format *format, const void *bytes, size_t size, lg_error *error)
{
    uint32_t version = stamped_version(format, bytes, size);
    if (version)
        return is_known(format, version, error) ? version : 0;
    if (memcmp(bytes, format->magic, size < format->magic_size ? size : format->magic_size) == 0)
        return lg_stored_damaged(format, error);
    return lg_fail(error, LG_ERROR_DAMAGED, "not a %s of Largesse", format->name);
}

uint64_t lg_checksum(const void *bytes, size_t size) { return XXH3_64bits(bytes, size); }

uint64_t lg_stored_seal(void *bytes, size_t size)
{
    uint64_t checksum = lg_checksum(bytes, size - LG_CHECKSUM_SIZE);
    memcpy((char *)bytes + size - LG_CHECKSUM_SIZE, &checksum, LG_CHECKSUM_SIZE);
    return checksum;
}

bool lg_stored_check(const lg_format *format, const void *bytes, size_t size, lg_error *error)
{
    if (!lg_stored_version(format, bytes, size, error))
        return false;
    if (size < format->magic_size + format->version_size + LG_CHECKSUM_SIZE)
        return lg_stored_damaged(format, error);
    uint64_t checksum = lg_checksum(bytes, size - LG_CHECKSUM_SIZE);
    return memcmp((const char *)bytes + size - LG_CHECKSUM_SIZE, &checksum, sizeof checksum) == 0 ||
           lg_stored_damaged(format, error);
}

bool lg_stored_may_replace(const lg_format *format, const char *path, lg_error *error)
{
    struct stat status; /* reading a pipe would wait */
    FILE *file = stat(path, &status) == 0 && S_ISREG(status.st_mode) ? fopen(path, "rb") : NULL;
    if (!file)
        return true;
    char start[LG_MAX_MAGIC + sizeof format->version];
    size_t size = fread(start, 1, sizeof start, file);
    fclose(file);
    return is_known(format, stamped_version(format, start, size), error) ||
           lg_fail_within(error, "%s is left alone", path);
}
