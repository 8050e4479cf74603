/// cmocka with the headers that it needs, and checks that many tests share.
#pragma once

#include "base/vec.h"
#include "support/windows.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

/// Defines a test function, for cmocka_unit_test(name).
#define TEST(name) static void name(void **state __attribute__((unused)))

#define assert_near(got, wanted, tolerance) check_near(got, wanted, tolerance, __FILE__, __LINE__)
#define assert_vec3_near(got, x, y, z, tolerance) \
    check_vec3_near(got, (bw_vec3){x, y, z}, tolerance, __FILE__, __LINE__)
#define assert_contains(text, part) check_contains(text, part, __FILE__, __LINE__)

void check_near(double got, double wanted, double tolerance, const char *file, int line);
void check_vec3_near(bw_vec3 got, bw_vec3 wanted, double tolerance, const char *file, int line);
void check_contains(const char *text, const char *part, const char *file, int line);
