#include "support/test.h"

void check_near(double got, double wanted, double tolerance, const char *file, int line)
{
    if (fabs(got - wanted) <= tolerance)
        return;
    print_error("%.9g is not within %g of %.9g\n", got, tolerance, wanted);
    _fail(file, line);
}

void check_vec3_near(bw_vec3 got, bw_vec3 wanted, double tolerance, const char *file, int line)
{
    if (bw_length(bw_sub(got, wanted)) <= tolerance)
        return;
    print_error("(%g %g %g) is not within %g of (%g %g %g)\n", got.x, got.y, got.z, tolerance, wanted.x, wanted.y,
                wanted.z);
    _fail(file, line);
}

void check_contains(const char *text, const char *part, const char *file, int line)
{
    if (text && strstr(text, part))
        return;
    print_error("\"%s\" does not contain \"%s\"\n", text ? text : "(null)", part);
    _fail(file, line);
}
