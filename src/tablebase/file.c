#include "tablebase/file.h"

#include "base/error.h"
#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

/* Smaller files are copied, so that nothing done to them later can reach this process. */
enum { LARGEST_COPY = 4 << 20 };

const lg_format lg_tb_format = {"tablebase", "LGTABLE", 8, 4, .version = 1};

static const uint32_t *page_ends_of(const lg_tb_header *header, const lg_layout *layout)
{
    return (const uint32_t *)(header + 1) + (size_t)layout->sides * lg_side_tallies(layout);
}

static bool pages_fit(const lg_tb_header *header, size_t size, const lg_layout *layout)
{
    size_t overhead = lg_tb_preamble(layout, header->page_count) + LG_CHECKSUM_SIZE;
    if (header->losses > (uint64_t)layout->words * 64 * 2 || overhead > size ||
        header->page_count !=
            lg_distances_start(layout) + lg_runs_of(header->losses, LG_PAGE_BYTES))
        return false;
    const uint32_t *ends = page_ends_of(header, layout);
    for (uint32_t i = 1; i < header->page_count; i++)
        if (ends[i] < ends[i - 1])
            return false;
    return ends[header->page_count - 1] == size - overhead;
}

static bool check_file(const lg_tb_header *header, size_t size, const lg_layout *layout,
                       lg_stalemate stalemate, lg_error *error)
{
    char name[LG_CLASS_NAME_SIZE] = "";
    if (!lg_stored_check(&lg_tb_format, header, size, error))
        return false;
    if (size < sizeof *header)
        return lg_stored_damaged(&lg_tb_format, error);
    if (memcmp(header->name, lg_class_name(layout->key, name), sizeof name) != 0)
        return lg_fail(error, LG_ERROR_DAMAGED, "it holds another class");
    if (header->stalemate != stalemate)
        return lg_fail(error, LG_ERROR_DAMAGED, "it is for another stalemate rule");
    return pages_fit(header, size, layout) || lg_stored_damaged(&lg_tb_format, error);
}

static void release(void *bytes, size_t size, bool mapped)
{
    if (mapped)
        munmap(bytes, size);
    else
        free(bytes);
}

static lg_tb_file *adopt(void *bytes, size_t size, bool mapped, lg_class key,
                         lg_stalemate stalemate, lg_error *error)
{
    const lg_tb_header *header = bytes;
    lg_layout layout;
    lg_layout_init(&layout, key);
    lg_tb_file *table = NULL;
    if (check_file(header, size, &layout, stalemate, error) &&
        !(table = calloc(1, sizeof *table + header->page_count * sizeof(uint64_t))))
        lg_fail_memory(error);
    if (!table) {
        release(bytes, size, mapped);
        return NULL;
    }
    table->layout = layout;
    table->header = header;
    table->size = size;
    table->mapped = mapped;
    table->tallies = (const uint32_t *)(header + 1);
    table->page_ends = page_ends_of(header, &layout);
    table->pages = (const char *)(table->page_ends + header->page_count);
    return table;
}

lg_tb_file *lg_tb_adopt(void *bytes, size_t size, lg_class key, lg_stalemate stalemate,
                        lg_error *error)
{
    return adopt(bytes, size, false, key, stalemate, error);
}

/* A file that shrinks meanwhile comes back cut short, which its checksum shows. */
static void *copy_of(int file, size_t *size)
{
    char *bytes = malloc(*size + 1);
    size_t done = 0;
    while (bytes && done < *size) {
        ssize_t count = read(file, bytes + done, *size - done);
        if (count > 0)
            done += (size_t)count;
        else if (count == 0 || errno != EINTR)
            break;
    }
    *size = done;
    return bytes;
}

lg_tb_file *lg_tb_read(const char *path, lg_class key, lg_stalemate stalemate, lg_error *error)
{
    int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (file < 0 && (errno == ENOENT || errno == ENOTDIR)) {
        lg_fail(error, LG_ERROR_UNSUPPORTED, "%s has not been built", path);
        return NULL;
    }
    struct stat status;
    void *bytes = NULL;
    size_t size = 0;
    bool mapped = false;
    if (file >= 0 && fstat(file, &status) == 0) {
        size = (size_t)status.st_size;
        mapped = size > LARGEST_COPY;
        bytes = mapped ? mmap(NULL, size, PROT_READ, MAP_SHARED, file, 0) : copy_of(file, &size);
    }
    lg_tb_file *table = NULL;
    if (!bytes || bytes == MAP_FAILED)
        lg_fail_errno(error, "cannot read %s", path);
    else if (!(table = adopt(bytes, size, mapped, key, stalemate, error)))
        lg_fail_within(error, "%s cannot be used", path);
    if (file >= 0)
        close(file);
    return table;
}

void lg_tb_free(lg_tb_file *table)
{
    if (table)
        release((void *)table->header, table->size, table->mapped);
    free(table);
}

bool lg_tb_unpack_page(const lg_tb_file *table, uint32_t page, ZSTD_DCtx *decompressor, void *out)
{
    size_t size = lg_page_size(&table->layout, table->header->losses, page);
    uint32_t begin = page ? table->page_ends[page - 1] : 0, end = table->page_ends[page];
    if (begin == end) {
        memset(out, 0, size);
        return true;
    }
    return ZSTD_decompressDCtx(decompressor, out, size, table->pages + begin, end - begin) == size;
}
