# `update-docs` copies the reference pages that TableGen writes into the tree,
# where they can be read without a build. A test checks that they are current.

set(generated ${PROJECT_BINARY_DIR}/generated/docs)
add_custom_target(update-docs
  COMMAND ${CMAKE_COMMAND} -E copy_if_different
          ${generated}/dialect.md ${generated}/passes.md ${CMAKE_CURRENT_SOURCE_DIR}
  VERBATIM)
add_dependencies(update-docs warpfold-compiler)
