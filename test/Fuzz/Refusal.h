// What the fuzzers of the file formats ask of a refusal.

#ifndef WARPFOLD_TEST_FUZZ_REFUSAL_H
#define WARPFOLD_TEST_FUZZ_REFUSAL_H

#include "Fuzzer.h"

#include "io/Error.h"
#include "io/File.h"

#include <algorithm>
#include <optional>

namespace warpfold::fuzz {

/// What `parse` makes of `file`, or nothing if it refuses it as it should.
auto parseOrRefuse(const io::File &file, auto parse)
    -> std::optional<decltype(parse(file))> {
  try {
    return parse(file);
  } catch (const io::Error &error) {
    std::string_view message = error.what();
    require(message.starts_with(file.path + ':'), "a refusal names the file");
    require(message.size() < 300, "a refusal is short");
    require(std::ranges::all_of(message,
                                [](char c) { return c >= ' ' && c <= '~'; }),
            "a refusal is harmless on a terminal");
    return std::nullopt;
  }
}

} // namespace warpfold::fuzz

#endif // WARPFOLD_TEST_FUZZ_REFUSAL_H
