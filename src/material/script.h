/// Splitting a shader script into its definitions, without parsing them.
#pragma once

#include "base/lexer.h"

#define BW_SCRIPT_SYNTAX ((bw_syntax){.punctuation = "{}", .slash_comments = true, .hash_banners = true})

typedef struct {
    bw_text name, body; ///< the body starts with its opening brace
    uint32_t line, body_line;
    bool unbalanced;
} bw_script_entry;

typedef struct {
    BW_ARRAY(bw_script_entry) entries; ///< free its `items`
    uint32_t fault_line;               ///< the first stray word or unmatched brace, or 0
    uint32_t unclosed_comment_line;    ///< where a `/*` with no end is, or 0
    bw_text unclosed_comment;          ///< the text after it
} bw_script_outline;

/// After unbalanced braces, it carries on at the next thing that looks like a definition.
bw_script_outline bw_script_split(bw_text text);

/// Compares two bodies. Spacing, case, comments and what only an editor reads make no difference.
bool bw_same_definition(bw_text first, bw_text second);

/// '{' or '}' if the token is that brace, else 0.
static inline int bw_brace(bw_token token)
{
    bool is_brace = token.text.length == 1 && !token.quoted && (*token.text.start == '{' || *token.text.start == '}');
    return is_brace ? *token.text.start : 0;
}
