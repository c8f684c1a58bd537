// The entry's signature decides how each word is read. Extents are left for the
// runtime to check.

#include "Arguments.h"

#include "Numbers.h"

#include "io/CsrArrays.h"
#include "io/EllMatrix.h"
#include "io/Error.h"
#include "io/MatrixMarket.h"
#include "io/Npy.h"
#include "io/ProgressLine.h"
#include "io/SellMatrix.h"

#include "llvm/Support/FileSystem.h"

#include <cstring>
#include <utility>

namespace warpfold {
namespace {

io::Array readArray(const wf_operand &operand, const std::string &path) {
  auto type = io::ElementType(operand.type);
  io::ProgressLine progress(path);
  io::File file = io::readFile(path, progress.stage("reading"));
  if (!io::isNpy(file))
    return io::parseDenseMatrixMarket(file, type, operand.rank,
                                      progress.stage("parsing"));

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

/// The fields that the descriptions of all layouts have.
template <typename Description>
Description describe(const wf_operand &operand, const io::CsrMatrix &matrix) {
  Description description{};
  description.value_type = operand.type;
  description.index_type = operand.index_type;
  description.rows = matrix.rows();
  description.columns = matrix.columns();
  return description;
}

} // namespace

Arguments::Arguments(Device device, Module module, const Entry &entry,
                     std::span<const std::string> words)
    : device(std::move(device)), module(std::move(module)) {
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
  io::ProgressLine progress(path);
  io::File file = io::readFile(path, progress.stage("reading"));
  if (io::isNpy(file))
    throw io::Error(path, ": a sparse matrix comes from a Matrix Market file; "
                          "write one with scipy.io.mmwrite");
  io::CsrMatrix matrix = io::parseSparseMatrixMarket(std::move(file), type,
                                                     progress.stage("parsing"));
  return matrices.emplace_back(layOut(operand, matrix));
}

Matrix Arguments::layOut(const wf_operand &operand,
                         const io::CsrMatrix &matrix) {
  auto valueType = io::ElementType(operand.type);
  auto indexType = io::ElementType(operand.index_type);
  if (operand.layout == WF_LAYOUT_ELL) {
    io::EllMatrix arrays = io::toEll(matrix, valueType, indexType);
    auto ell = describe<wf_ell>(operand, matrix);
    ell.width = arrays.width;
    ell.column_indices = upload(arrays.columns);
    ell.values = upload(arrays.values);
    return Matrix::wrapEll(device, ell);
  }
  if (operand.layout == WF_LAYOUT_SELL) {
    io::SellMatrix arrays = io::toSell(matrix, valueType, indexType);
    auto sell = describe<wf_sell>(operand, matrix);
    sell.slice_height = arrays.height;
    sell.slots = arrays.values.size();
    sell.slice_offsets = upload(arrays.offsets);
    sell.column_indices = upload(arrays.columns);
    sell.values = upload(arrays.values);
    return Matrix::wrapSell(device, sell);
  }

  // The packer reads its input on the host.
  bool packs = operand.layout == WF_LAYOUT_PACKED;
  auto place = [&](const io::Array &array) {
    return packs ? wf_span_of(array.bytes.data(), array.bytes.size())
                 : upload(array);
  };
  io::CsrArrays arrays = io::toCsr(matrix, valueType, indexType);
  auto csr = describe<wf_csr>(operand, matrix);
  csr.entries = matrix.entryCount();
  csr.row_offsets = place(arrays.offsets);
  csr.column_indices = place(arrays.columns);
  csr.values = place(arrays.values);
  if (!packs)
    return Matrix::wrapCsr(device, csr);
  wf_pack_options options{};
  options.module = module.get();
  return Matrix::pack(device, csr, options);
}

wf_span Arguments::upload(const io::Array &array) {
  return buffers.emplace_back(device, array.bytes);
}

} // namespace warpfold
