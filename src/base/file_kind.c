#include "base/file_kind.h"

#include "base/memory.h"

#include <string.h>

const char *bw_file_kind(const uint8_t *data, size_t size)
{
#define START(bytes) bytes, sizeof(bytes) - 1
    static const struct {
        const char *start;
        size_t length;
        const char *name;
    } kinds[] = {
        {START("\x1d\0\0\0"), "a Quake 1 map"},
        {START("BSP2"), "a Quake 1 map"},
        {START("2PSB"), "a Quake 1 map"},
        {START("\x1e\0\0\0"), "a Half-Life map"},
        {START("IBSP\x26\0\0\0"), "a Quake II map"},
        {START("QBSP"), "a Quake II map"},
        {START("IBSP\x3b\0\0\0"), "a Call of Duty map"},
        {START("VBSP"), "a Source map"},
        {START("rBSP"), "a Titanfall map"},
        {START("FAKK"), "a Heavy Metal: FAKK 2 or Alice map"},
        {START("2015"), "a Medal of Honor map"},
        {START("EF2!"), "an Elite Force II map"},
        {START("PACK"), "a Quake 1 or Quake II archive"},
        {START("PK\3\4"), "a zip archive"},
        {START("Rar!"), "a RAR archive"},
        {START("7z\xbc\xaf"), "a 7-Zip archive"},
        {START("\x1f\x8b"), "a gzip file"},
        {START("<!DOCTYPE"), "a web page"},
        {START("<!doctype"), "a web page"},
        {START("<html"), "a web page"},
    };
#undef START
    for (size_t i = 0; i < BW_COUNT(kinds); i++)
        if (size >= kinds[i].length && memcmp(data, kinds[i].start, kinds[i].length) == 0)
            return kinds[i].name;
    return NULL;
}
