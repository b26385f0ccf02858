# An installed copy must link without the sanitizers' flags.
if(CMAKE_CXX_FLAGS MATCHES sanitize)
    return()
endif()

set(scripts ${CMAKE_CURRENT_SOURCE_DIR})
add_test(NAME Release.TheLibraryBuildsTheManualsProgram
    COMMAND ${scripts}/library.sh ${PROJECT_BINARY_DIR} ${CMAKE_CXX_COMPILER})
add_test(NAME Release.TheManualsCommandsRunAsWritten COMMAND ${scripts}/manual.sh ${PROJECT_BINARY_DIR})
if(COPPICE_WORKBENCH)
    add_test(NAME Release.TheDebianPackageIsWhole COMMAND ${scripts}/package.sh ${PROJECT_BINARY_DIR})
endif()
