#include "ui/field.h"

bw_text bw_field_selection(const bw_field *field)
{
    uint32_t start = BW_MIN(field->caret, field->anchor);
    return (bw_text){field->text + start, BW_MAX(field->caret, field->anchor) - start};
}

void bw_field_type(bw_field *field, const char *text)
{
    uint32_t start = BW_MIN(field->caret, field->anchor), end = BW_MAX(field->caret, field->anchor);
    size_t tail = strlen(field->text + end);
    char typed[sizeof field->text];
    bw_printable(typed, sizeof typed - start - tail, bw_text_of(text));
    size_t length = strlen(typed);
    memmove(field->text + start + length, field->text + end, tail + 1);
    memcpy(field->text + start, typed, length);
    field->caret = field->anchor = start + (uint32_t)length;
}

void bw_field_select_all(bw_field *field)
{
    field->anchor = 0;
    field->caret = (uint32_t)strlen(field->text);
}

void bw_field_set(bw_field *field, const char *text)
{
    bw_field_select_all(field);
    bw_field_type(field, text);
}

// Slashes count too, so that a path loses one folder at a time.
static bool separates_words(char character)
{
    return character == ' ' || character == '/' || character == '\\';
}

static bool is_boundary(const char *at, bw_field_step step)
{
    if (step == BW_BY_WORD)
        return separates_words(at[-1]) && !separates_words(*at);
    return step == BW_BY_CHARACTER && ((uint8_t)*at & 0xc0) != 0x80;
}

void bw_field_move(bw_field *field, int direction, bw_field_step step, bool selecting)
{
    if (!selecting && step == BW_BY_CHARACTER && field->caret != field->anchor) {
        field->caret = direction < 0 ? BW_MIN(field->caret, field->anchor) : BW_MAX(field->caret, field->anchor);
    } else {
        const char *at = field->text + field->caret, *end = field->text + (direction < 0 ? 0 : strlen(field->text));
        while (at != end) {
            at += direction;
            if (at != end && is_boundary(at, step))
                break;
        }
        field->caret = (uint32_t)(at - field->text);
    }
    if (!selecting)
        field->anchor = field->caret;
}

void bw_field_erase(bw_field *field, int direction, bw_field_step step)
{
    if (field->caret == field->anchor)
        bw_field_move(field, direction, step, true);
    bw_field_type(field, "");
}
