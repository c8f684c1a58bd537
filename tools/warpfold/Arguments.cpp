// The entry's signature decides how each word is read. Extents are left for the
// runtime to check.

#include "Arguments.h"

#include "Numbers.h"

#include "io/EllMatrix.h"
#include "io/Error.h"
#include "io/MatrixMarket.h"
#include "io/Npy.h"

#include "llvm/Support/FileSystem.h"

#include <cstring>
#include <utility>

namespace warpfold {
namespace {

io::Array readArray(const wf_operand &operand, const std::string &path) {
  auto type = io::ElementType(operand.type);
  io::File file = io::readFile(path);
  if (!io::isNpy(file))
    return io::parseDenseMatrixMarket(file, type, operand.rank);

  io::Array array = io::parseNpy(file);
  if (array.type != type)
    throw io::Error(path, ": expected elements of ", type, ", found ",
                    array.type);
  if (std::ssize(array.shape) != operand.rank)
    throw io::Error(path, ": expected an array of rank ", operand.rank,
                    ", found rank ", array.shape.size());
  return array;
}

wf_value loadScalar(const wf_operand &operand, const std::string &word) {
  if (isNumber(word) ||
      !(word.ends_with(".npy") || llvm::sys::fs::exists(word)))
    return wf_immediate(operand.type,
                        parseNumber(word, io::ElementType(operand.type)));

  io::Array scalar = readArray(operand, word);
  uint64_t bits = 0;
  std::memcpy(&bits, scalar.bytes.data(), scalar.bytes.size());
  return wf_immediate(operand.type, bits);
}

} // namespace

Arguments::Arguments(Device device, const Entry &entry,
                     std::span<const std::string> words)
    : device(std::move(device)) {
  for (const wf_operand &operand : entry.arguments()) {
    try {
      loaded.push_back(load(operand, words[loaded.size()]));
    } catch (const std::runtime_error &error) {
      throw io::Error("argument '", operand.name, "' of ", entry.name(), ": ",
                      error.what());
    }
  }
}

wf_value Arguments::load(const wf_operand &operand, const std::string &word) {
  if (operand.kind == WF_SCALAR || operand.kind == WF_IMMEDIATE)
    return loadScalar(operand, word);
  if (isNumber(word) && !llvm::sys::fs::exists(word))
    throw io::Error("expected a file, found the number ", word);
  return operand.kind == WF_MATRIX ? loadMatrix(operand, word)
                                   : loadTensor(operand, word);
}

wf_value Arguments::loadTensor(const wf_operand &operand,
                               const std::string &path) {
  io::Array array = readArray(operand, path);
  return wf_tensor(operand.type, upload(array), operand.rank,
                   array.shape.data());
}

wf_value Arguments::loadMatrix(const wf_operand &operand,
                               const std::string &path) {
  auto type = io::ElementType(operand.type);
  io::File file = io::readFile(path);
  if (io::isNpy(file))
    throw io::Error(path, ": a sparse matrix comes from a Matrix Market file; "
                          "write one with scipy.io.mmwrite");
  io::CsrMatrix matrix = io::parseSparseMatrixMarket(file, type);
  io::EllMatrix ell =
      io::toEll(matrix, type, io::ElementType(operand.index_type));
  return matrices.emplace_back(
      Matrix::wrapEll(device, {.struct_size = sizeof(wf_ell),
                               .value_type = operand.type,
                               .index_type = operand.index_type,
                               .rows = matrix.rows(),
                               .columns = matrix.columns(),
                               .width = ell.width,
                               .column_indices = upload(ell.columns),
                               .values = upload(ell.values)}));
}

wf_span Arguments::upload(const io::Array &array) {
  return buffers.emplace_back(device, array.bytes);
}

} // namespace warpfold
