// The functions of the compiler's math library. No other library has their
// bits, so the evaluator asks a program that does nothing else. MathTest.cpp
// checks that they are right.

#ifndef WARPFOLD_TEST_DIFFERENTIAL_FUNCTIONS_H
#define WARPFOLD_TEST_DIFFERENTIAL_FUNCTIONS_H

#include "Number.h"

namespace warpfold::test {

/// `name` is that of an op with one operand, such as "math.exp".
Number applyFunction(const std::string &name, Element element, Number operand);

} // namespace warpfold::test

#endif // WARPFOLD_TEST_DIFFERENTIAL_FUNCTIONS_H
