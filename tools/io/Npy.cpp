// A .npy file is a magic string, a version, the length of a header, the header
// as a Python dictionary, and the elements.

#include "io/Npy.h"

#include "io/Error.h"
#include "io/HostMemory.h"
#include "io/OtherFormats.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cstring>
#include <optional>

namespace warpfold::io {
namespace {

constexpr std::string_view magic = "\x93NUMPY";

/// "f4". NumPy has no bf16, which ml_dtypes saves as a void.
std::string codeOf(const format::ElementType &type) {
  using enum format::ElementKind;
  char letter = type.kind == Bool      ? 'b'
                : type.kind == Integer ? 'i'
                : type.kind == Float   ? 'f'
                : type.kind == Complex ? 'c'
                                       : 'V';
  return letter + std::to_string(type.bytes);
}

struct Header {
  bool isUnsigned() const { return descr.find('u') != std::string_view::npos; }
  bool isBigEndian() const { return descr.starts_with('>'); }

  std::string_view descr;
  bool fortranOrder;
  std::vector<int64_t> shape;
};

/// Reads {'descr': '<f4', 'fortran_order': False, 'shape': (3, 4), }.
class HeaderParser {
public:
  HeaderParser(const std::string &path, std::string_view text)
      : path(path), rest(text) {}

  Header parse() {
    std::optional<std::string_view> descr;
    std::optional<bool> fortranOrder;
    std::optional<std::vector<int64_t>> shape;
    parseList("{", "}", [&] {
      std::string_view key = parseString();
      expect(":");
      if (key == "descr")
        descr = parseDescr();
      else if (key == "fortran_order")
        fortranOrder = parseBool();
      else if (key == "shape")
        shape = parseShape();
      else
        throw Error(path, ": the header has the unknown key ", quote(key));
    });
    if (!descr || !fortranOrder || !shape)
      throw Error(path, ": the header lacks descr, fortran_order or shape");
    return {*descr, *fortranOrder, *shape};
  }

private:
  [[noreturn]] void failExpecting(std::string_view expected) const {
    throw Error(path, ": expected ", expected, " in the header, found ",
                quote(rest));
  }

  void skipPast(std::string_view characters) {
    rest.remove_prefix(
        std::min(rest.find_first_not_of(characters), rest.size()));
  }

  void skipBlanks() { skipPast(" \t\r\n"); }

  bool consume(std::string_view token) {
    skipBlanks();
    if (!rest.starts_with(token))
      return false;
    rest.remove_prefix(token.size());
    return true;
  }

  void expect(std::string_view token) {
    if (!consume(token))
      failExpecting(quote(token));
  }

  void parseList(std::string_view open, std::string_view close,
                 auto parseItem) {
    expect(open);
    while (!consume(close)) {
      parseItem();
      if (!consume(","))
        return expect(close);
    }
  }

  std::string_view parseString() {
    for (std::string_view mark : {"'", "\""}) {
      if (!consume(mark))
        continue;
      std::string_view string = rest.substr(0, rest.find(mark));
      rest.remove_prefix(string.size());
      expect(mark);
      return string;
    }
    failExpecting("a string");
  }

  std::string_view parseDescr() {
    if (consume("["))
      throw Error(path, ": the dtype is structured; save one of its fields");
    return parseString();
  }

  bool parseBool() {
    if (consume("True"))
      return true;
    if (consume("False"))
      return false;
    failExpecting("True or False");
  }

  std::vector<int64_t> parseShape() {
    constexpr size_t numpyMaxRank = 64;
    std::vector<int64_t> shape;
    parseList("(", ")", [&] { shape.push_back(parseExtent()); });
    if (shape.size() > numpyMaxRank)
      throw Error(path, ": the shape has ", shape.size(), " axes");
    return shape;
  }

  int64_t parseExtent() {
    skipBlanks();
    int64_t extent = 0;
    auto [end, error] =
        std::from_chars(rest.data(), rest.data() + rest.size(), extent);
    if (error != std::errc() || extent < 0)
      failExpecting("an extent");
    rest.remove_prefix(end - rest.data());
    consume("L"); // Python 2 marked its long integers.
    return extent;
  }

  const std::string &path;
  std::string_view rest;
};

ElementType typeOf(const std::string &path, std::string_view descr) {
  bool hasByteOrder = descr.find_first_of("<>|=") == 0;
  std::string_view code = descr.substr(hasByteOrder ? 1 : 0);
  std::string asSigned(code);
  std::ranges::replace(asSigned, 'u', 'i');
  for (const format::ElementType &type : format::elementTypes)
    if (codeOf(type) == asSigned)
      return static_cast<ElementType>(type.type);
  if (code.starts_with('c'))
    throw Error(path, ": the dtype ", quote(descr),
                " is too wide; save array.astype('complex128')");
  if (code.starts_with('O'))
    throw Error(path, ": the array holds pickled objects; save "
                      "array.astype('float64'), or a sparse matrix with "
                      "scipy.sparse.save_npz");
  throw Error(path, ": the dtype ", quote(descr),
              " is not bool, an integer, a float of 16 to 64 bits or complex; "
              "convert the array with astype");
}

/// The header and the elements' bytes.
std::pair<Header, std::string_view> split(const File &file) {
  std::string_view rest = file.contents;
  auto take = [&](size_t size) {
    if (rest.size() < size)
      throw Error(file.path, ": the file ends inside its header");
    std::string_view taken = rest.substr(0, size);
    rest.remove_prefix(size);
    return taken;
  };

  if (!isNpy(file))
    refuseFormat(file);
  take(magic.size());

  int version = static_cast<unsigned char>(take(2).front());
  if (version < 1 || version > 3)
    throw Error(file.path, ": .npy version ", version, " is not 1, 2 or 3");

  uint32_t headerSize = 0;
  std::string_view sizeField = take(version == 1 ? 2 : 4);
  std::memcpy(&headerSize, sizeField.data(), sizeField.size());
  Header header = HeaderParser(file.path, take(headerSize)).parse();
  return {header, rest};
}

/// A row is an index on each axis but the last.
size_t rowInCOrder(size_t fortranRow, const std::vector<int64_t> &shape) {
  size_t row = 0;
  for (size_t axis = 0; axis + 1 < shape.size(); ++axis) {
    row = row * shape[axis] + fortranRow % shape[axis];
    fortranRow /= shape[axis];
  }
  return row;
}

/// Fills `array` from elements whose first axis varies fastest.
void copyFromFortranOrder(std::string_view elements, Array &array) {
  if (elements.empty())
    return;
  size_t elementSize = sizeOf(array.type);
  size_t columns = array.shape.back();
  size_t rows = array.size() / columns;
  // A band of columns at a time uses each cache line in full.
  constexpr size_t bandWidth = 64;
  for (size_t first = 0; first < columns; first += bandWidth)
    for (size_t source = 0; source < rows; ++source) {
      size_t target = rowInCOrder(source, array.shape);
      for (size_t column = first; column < std::min(first + bandWidth, columns);
           ++column)
        std::memcpy(&array.bytes[(target * columns + column) * elementSize],
                    &elements[(column * rows + source) * elementSize],
                    elementSize);
    }
}

void swapByteOrder(Array &array) {
  auto size = static_cast<ptrdiff_t>(sizeOf(partOf(array.type)));
  for (auto it = array.bytes.begin(); it != array.bytes.end(); it += size)
    std::reverse(it, it + size);
}

/// Most ops would take an element with its top bit set for a negative number.
void requireSignedRange(const std::string &path, const Array &array) {
  size_t size = sizeOf(array.type);
  for (size_t top = size - 1; top < array.bytes.size(); top += size)
    if (array.bytes[top] >= std::byte{0x80})
      throw Error(path, ": the unsigned element ", top / size, " does not fit ",
                  array.type, "; to pass its bits, save array.view('i", size,
                  "')");
}

/// Unsigned elements keep their bits.
Array decode(const std::string &path, const Header &header,
             std::string_view elements) {
  ElementType type = typeOf(path, header.descr);
  double expectedSize = sizeInBytes(header.shape, sizeOf(type));
  if (expectedSize != static_cast<double>(elements.size()))
    throw Error(path, ": the shape needs ", expectedSize,
                " bytes of data, found ", elements.size());
  if (!fitsInMemory(expectedSize))
    throw Error(path, ": an array of ", expectedSize,
                " bytes does not fit in memory");

  Array array = Array::zeros(type, header.shape);
  if (header.fortranOrder && header.shape.size() > 1)
    copyFromFortranOrder(elements, array);
  else
    elements.copy(reinterpret_cast<char *>(array.bytes.data()),
                  elements.size());
  if (header.isBigEndian())
    swapByteOrder(array);
  // NumPy takes any other byte than 0 for true; kernels take only 1.
  if (array.type == ElementType::I1)
    for (std::byte &element : array.bytes)
      element = std::min(element, std::byte{1});
  return array;
}

template <typename Number>
double load(const Array &array, int64_t index) {
  Number number;
  std::memcpy(&number, &array.bytes[index * sizeof number], sizeof number);
  return static_cast<double>(number);
}

template <typename Signed>
double loadInteger(const Array &array, int64_t index, bool isUnsigned) {
  return isUnsigned ? load<std::make_unsigned_t<Signed>>(array, index)
                    : load<Signed>(array, index);
}

} // namespace

bool isNpy(const File &file) { return file.contents.starts_with(magic); }

double bytesOfNpy(const File &file) {
  auto [header, elements] = split(file);
  return static_cast<double>(file.contents.size() - elements.size()) +
         sizeInBytes(header.shape, sizeOf(typeOf(file.path, header.descr)));
}

Array parseNpy(const File &file) {
  auto [header, elements] = split(file);
  Array array = decode(file.path, header, elements);
  if (header.isUnsigned())
    requireSignedRange(file.path, array);
  return array;
}

std::string parseNpyString(const File &file) {
  auto [header, elements] = split(file);
  if (header.descr.find_first_of("SU") == std::string_view::npos)
    throw Error(file.path, ": expected a string, found the dtype ",
                quote(header.descr));
  // In UTF-32 of either byte order, ASCII is itself and zeros.
  std::string string(elements);
  std::erase(string, '\0');
  return string;
}

NpyNumbers::NpyNumbers(const File &file) {
  auto [header, elements] = split(file);
  array = decode(file.path, header, elements);
  count = array.size();
  isUnsigned = header.isUnsigned();
  if (isFloat(type()) && sizeOf(type()) == 2)
    throw Error(file.path, ": expected no floats of 16 bits here; save "
                           "matrix.astype('float32')");
}

double NpyNumbers::operator[](int64_t index) const {
  switch (type()) {
  case ElementType::ComplexF64:
    return load<double>(array, 2 * index);
  case ElementType::ComplexF32:
    return load<float>(array, 2 * index);
  case ElementType::F64:
    return load<double>(array, index);
  case ElementType::F32:
    return load<float>(array, index);
  case ElementType::I64:
    return loadInteger<int64_t>(array, index, isUnsigned);
  case ElementType::I32:
    return loadInteger<int32_t>(array, index, isUnsigned);
  case ElementType::I16:
    return loadInteger<int16_t>(array, index, isUnsigned);
  default:
    return loadInteger<int8_t>(array, index, isUnsigned);
  }
}

std::complex<double> NpyNumbers::valueAt(int64_t index) const {
  double real = (*this)[index];
  if (!isComplex(type()))
    return real;
  return {real, type() == ElementType::ComplexF64
                    ? load<double>(array, 2 * index + 1)
                    : load<float>(array, 2 * index + 1)};
}

std::string numpyNameOf(ElementType type) {
  if (type == ElementType::I1)
    return "bool";
  if (type == ElementType::BF16)
    return "ml_dtypes.bfloat16";
  return (isComplex(type) ? "'complex"
          : isFloat(type) ? "'float"
                          : "'int") +
         std::to_string(8 * sizeOf(type)) + "'";
}

std::string npyHeader(const Array &array) {
  std::string text = sizeOf(array.type) == 1 ? "{'descr': '|" : "{'descr': '<";
  text += codeOf(traitsOf(array.type));
  text += "', 'fortran_order': False, 'shape': (";
  for (int64_t extent : array.shape)
    text += std::to_string(extent) + ", ";
  text += ")}";

  // Blanks and a line end bring the elements to an aligned offset.
  constexpr size_t alignment = 64;
  constexpr size_t prefixSize = magic.size() + 4;
  text.append(alignment - 1 - (prefixSize + text.size()) % alignment, ' ');
  text += '\n';

  std::string version{1, 0};
  std::string size{char(text.size() & 0xff), char(text.size() >> 8)};
  return std::string(magic) + version + size + text;
}

} // namespace warpfold::io
