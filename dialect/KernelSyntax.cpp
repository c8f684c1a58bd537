// Prints and parses wf.kernel.

#include "dialect/Ops.h"

#include "mlir/IR/Builders.h"

using namespace mlir;
using namespace warpfold::wf;

void KernelOp::getAsmBlockArgumentNames(Region &, OpAsmSetValueNameFn setName) {
  for (auto [index, name] : llvm::zip(getIndices(), std::array{"i", "j", "k"}))
    setName(index, name);
  for (BlockArgument input : getInputArguments())
    setName(input, "in");
}

void KernelOp::print(OpAsmPrinter &printer) {
  auto printAccess = [&](Value operand, const std::optional<Axes> &subscripts) {
    printer << operand;
    if (subscripts) {
      printer << '[';
      llvm::interleaveComma(*subscripts, printer, [&](int32_t axis) {
        if (axis == getPartAxis())
          printer << "part";
        else
          printer << getIndices()[axis];
      });
      printer << ']';
    }
    printer << " : " << operand.getType();
  };
  auto printClause = [&](StringRef keyword, auto &&items, auto printItem) {
    if (items.empty())
      return;
    printer.printNewline();
    printer << "    " << keyword << '(';
    llvm::interleaveComma(items, printer, printItem);
    printer << ')';
  };

  printer << " (";
  llvm::interleaveComma(getAllAxes(), printer, [&](int32_t axis) {
    printer << (llvm::is_contained(getMemberAxes(), axis) ? "member "
                                                          : "group ")
            << getIndices()[axis] << " < " << getExtents()[axis];
  });
  printer << ')';
  if (getPattern())
    printer << " over " << getPattern() << " : " << getPattern().getType();
  printClause("ins", getAllInputs(), [&](const KernelInput &input) {
    printer << input.argument << " = ";
    printAccess(input.value, input.subscripts);
  });
  printClause("outs", getAllOutputs(), [&](const KernelOutput &output) {
    if (output.role != OutputRole::Store)
      printer << output.role << ' ';
    printAccess(output.destination, output.subscripts);
  });
  if (ScheduleAttr schedule = getScheduleAttr()) {
    printer.printNewline();
    printer << "    schedule " << schedule;
    printClause(
        "geometry",
        llvm::to_vector(llvm::zip(schedule.getGeometryKeys(), getGeometry())),
        [&](auto item) {
          printer << std::get<0>(item) << " = " << std::get<1>(item);
        });
  }
  printer.printOptionalAttrDictWithKeyword(
      (*this)->getAttrs(),
      {getMemberAxesAttrName(), getInputSubscriptsAttrName(),
       getOutputSubscriptsAttrName(), getOutputRolesAttrName(),
       getScheduleAttrName(), getOperandSegmentSizesAttrName()});
  printer << ' ';
  printer.printRegion(getRegion(), /*printEntryBlockArgs=*/false);
}

namespace {
class KernelParser {
public:
  KernelParser(OpAsmParser &parser, OperationState &state)
      : parser(parser), builder(parser.getBuilder()), state(state) {}

  ParseResult parse() {
    if (parser.parseCommaSeparatedList(OpAsmParser::Delimiter::Paren,
                                       [&] { return parseAxis(); }))
      return failure();
    rank = arguments.size();
    bool hasPattern = succeeded(parser.parseOptionalKeyword("over"));
    if ((hasPattern && failed(parseAccess())) ||
        parseClause("ins", [&] { return parseInput(); }) ||
        parseClause("outs", [&] { return parseOutput(); }) || parseSchedule() ||
        parser.parseOptionalAttrDictWithKeyword(state.attributes))
      return failure();

    auto &properties = state.getOrAddProperties<KernelOp::Properties>();
    properties.member_axes = builder.getDenseI32ArrayAttr(memberAxes);
    properties.input_subscripts = builder.getArrayAttr(inputSubscripts);
    properties.output_subscripts = builder.getArrayAttr(outputSubscripts);
    properties.output_roles = builder.getArrayAttr(outputRoles);
    properties.schedule = schedule;
    properties.operandSegmentSizes = {
        static_cast<int32_t>(rank), hasPattern,
        static_cast<int32_t>(inputSubscripts.size()),
        static_cast<int32_t>(outputSubscripts.size()), geometrySize};
    return parser.parseRegion(*state.addRegion(), arguments);
  }

private:
  struct Access {
    Type type;
    /// A unit attribute if there are no brackets.
    Attribute subscripts;
  };

  ParseResult parseClause(StringRef keyword,
                          function_ref<ParseResult()> parseItem) {
    if (failed(parser.parseOptionalKeyword(keyword)))
      return success();
    return parser.parseCommaSeparatedList(OpAsmParser::Delimiter::Paren,
                                          parseItem);
  }

  ParseResult parseIndexOperand() {
    OpAsmParser::UnresolvedOperand operand;
    return failure(
        parser.parseOperand(operand) ||
        parser.resolveOperand(operand, builder.getIndexType(), state.operands));
  }

  /// member %i < %n
  ParseResult parseAxis() {
    if (succeeded(parser.parseOptionalKeyword("member")))
      memberAxes.push_back(static_cast<int32_t>(arguments.size()));
    else if (parser.parseKeyword("group", " or 'member'"))
      return failure();
    arguments.emplace_back().type = builder.getIndexType();
    return failure(parser.parseArgument(arguments.back()) ||
                   parser.parseLess() || parseIndexOperand());
  }

  /// An index of the domain, or `part`.
  ParseResult parseSubscript(Axes &subscripts) {
    if (succeeded(parser.parseOptionalKeyword("part"))) {
      subscripts.push_back(static_cast<int32_t>(rank));
      return success();
    }
    OpAsmParser::UnresolvedOperand index;
    if (parser.parseOperand(index))
      return failure();
    for (int32_t axis : firstAxes(rank))
      if (arguments[axis].ssaName.name == index.name) {
        subscripts.push_back(axis);
        return success();
      }
    return parser.emitError(index.location, "expected an index of the domain");
  }

  /// %x[%i] : tensor<?xf32>
  FailureOr<Access> parseAccess() {
    OpAsmParser::UnresolvedOperand operand;
    if (parser.parseOperand(operand))
      return failure();
    Access access{{}, builder.getUnitAttr()};
    if (succeeded(parser.parseOptionalLSquare())) {
      Axes subscripts;
      if (failed(parser.parseOptionalRSquare()) &&
          (parser.parseCommaSeparatedList(
               [&] { return parseSubscript(subscripts); }) ||
           parser.parseRSquare()))
        return failure();
      access.subscripts = builder.getDenseI32ArrayAttr(subscripts);
    }
    if (parser.parseColonType(access.type) ||
        parser.resolveOperand(operand, access.type, state.operands))
      return failure();
    return access;
  }

  ParseResult parseInput() {
    OpAsmParser::Argument argument;
    if (parser.parseArgument(argument) || parser.parseEqual())
      return failure();
    FailureOr<Access> access = parseAccess();
    if (failed(access))
      return failure();
    argument.type = access->type;
    if (!isa<UnitAttr>(access->subscripts))
      argument.type = getElementType(access->type);
    else if (auto buffer = dyn_cast<MemRefType>(access->type))
      argument.type =
          RankedTensorType::get(buffer.getShape(), buffer.getElementType());
    arguments.push_back(argument);
    inputSubscripts.push_back(access->subscripts);
    return success();
  }

  ParseResult parseOutput() {
    SMLoc loc = parser.getCurrentLocation();
    StringRef name = "store";
    (void)parser.parseOptionalKeyword(&name);
    std::optional<OutputRole> role = symbolizeOutputRole(name);
    if (!role)
      return parser.emitError(loc, "unknown role '") << name << "'";
    outputRoles.push_back(OutputRoleAttr::get(builder.getContext(), *role));

    FailureOr<Access> access = parseAccess();
    if (failed(access))
      return failure();
    outputSubscripts.push_back(access->subscripts);
    if (isa<TensorType>(access->type))
      state.addTypes(access->type);
    return success();
  }

  ParseResult parseSchedule() {
    if (failed(parser.parseOptionalKeyword("schedule")))
      return success();
    if (parser.parseAttribute(schedule))
      return failure();
    ArrayRef<StringLiteral> keys = schedule.getGeometryKeys();
    return parseClause("geometry", [&] {
      return failure(parser.parseKeyword(keys[geometrySize++ % keys.size()]) ||
                     parser.parseEqual() || parseIndexOperand());
    });
  }

  OpAsmParser &parser;
  Builder &builder;
  OperationState &state;
  size_t rank = 0;
  ScheduleAttr schedule;
  int32_t geometrySize = 0;
  Axes memberAxes;
  SmallVector<OpAsmParser::Argument> arguments;
  SmallVector<Attribute> inputSubscripts, outputSubscripts, outputRoles;
};
} // namespace

ParseResult KernelOp::parse(OpAsmParser &parser, OperationState &result) {
  return KernelParser(parser, result).parse();
}
