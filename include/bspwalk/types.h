/// Values that every part of the library shares.
#ifndef BSPWALK_TYPES_H
#define BSPWALK_TYPES_H

#include <stdint.h>

/// An index that refers to nothing.
#define BW_NONE UINT32_MAX

/// A point or direction in the map's own units, with Z up.
typedef struct bw_vec3 {
    float x, y, z;
} bw_vec3;

typedef struct bw_bounds {
    bw_vec3 min, max;
} bw_bounds;

/// A stretch of a line, in fractions of its length.
typedef struct bw_span {
    double from, to;
    int32_t area; ///< -1 in solid and outside
} bw_span;

/// Why a call failed. Later releases may add values.
typedef enum bw_status {
    BW_OK = 0,
    BW_USAGE = 1,       ///< an argument makes no sense
    BW_NOT_FOUND = 2,   ///< no such file or map
    BW_IO = 3,          ///< the system refused a read or a write
    BW_CORRUPT = 4,     ///< a file breaks its format's rules
    BW_UNSUPPORTED = 5, ///< a file is of another format
    BW_LIMIT = 6,       ///< a file is past a documented limit
    BW_NO_DISPLAY = 7,  ///< no display, or no OpenGL 3.3; no call in these headers needs either
} bw_status;

/// Owned by the caller, and filled in by a call that fails. The message is one line that names the file and the cause.
typedef struct bw_error {
    bw_status status;
    char message[1020];
} bw_error;

typedef enum bw_severity { BW_NOTE, BW_WARNING, BW_ERROR } bw_severity;

/// Something that a user may want to hear of, but that made no call fail.
typedef struct bw_note {
    bw_severity severity;
    const char *code;    ///< a stable name for the kind, such as "missing-image"
    const char *subject; ///< the file, material or entity that it is about
    const char *message; ///< one whole line, safe to print
} bw_note;

#endif
