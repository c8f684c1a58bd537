# Sets WARPFOLD_VERSION from warpfold.h, which is where the version is kept.

set(header ${CMAKE_CURRENT_LIST_DIR}/../runtime/include/warpfold/warpfold.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${header})
file(STRINGS ${header} definition REGEX "^#define WF_VERSION ")
string(REGEX MATCH "[0-9.]+" WARPFOLD_VERSION "${definition}")
