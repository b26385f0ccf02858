# A library, so that tests drive the same window as the program.
coppice_sources(sources ${CMAKE_CURRENT_SOURCE_DIR})
list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
add_library(coppice_workbench STATIC ${sources})
set_target_properties(coppice_workbench PROPERTIES AUTOMOC ON)
target_link_libraries(coppice_workbench PUBLIC coppice_widgets)
target_precompile_headers(coppice_workbench PRIVATE ${COPPICE_QT_HEADERS})

set(samples credit-card.csv hobbies.csv noise.csv shapes.csv shapes.hierarchy.csv slant.csv weather.csv xor.csv)
list(TRANSFORM samples PREPEND ${PROJECT_SOURCE_DIR}/resources/samples/)
qt_add_resources(coppice_workbench samples PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources FILES ${samples})

add_executable(coppice-workbench main.cpp)
target_compile_definitions(coppice-workbench PRIVATE COPPICE_VERSION="${PROJECT_VERSION}")
target_link_libraries(coppice-workbench PRIVATE coppice_workbench)
set(desktop ${PROJECT_SOURCE_DIR}/resources/desktop)
qt_add_resources(coppice-workbench icon PREFIX / BASE ${desktop} FILES ${desktop}/coppice.svg)
