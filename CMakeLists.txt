cmake_minimum_required(VERSION 3.18...3.31)
project(reprieve LANGUAGES CXX)

option(REPRIEVE_STRICT "Treat warnings in the core as errors" OFF)
option(REPRIEVE_ASSERTS "Check the core's contracts as it runs" OFF)
set(REPRIEVE_SANITIZE "" CACHE STRING "Build the native tests with these sanitizers, and no module")
option(REPRIEVE_NATIVE_TESTS "Build the native tests, and no module" OFF)
set(REPRIEVE_BUILDS all CACHE STRING
    "The instruction sets to compile for: all, runnable (on this processor) or portable")
if(NOT REPRIEVE_BUILDS MATCHES "^(all|runnable|portable)$")
  message(FATAL_ERROR "REPRIEVE_BUILDS must be all, runnable or portable.")
endif()

if(NOT CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang" OR MSVC)
  message(FATAL_ERROR "The core uses the vector types of GCC and Clang. On Windows, install a wheel, "
                      "or build with MinGW-w64: see docs/platforms.md.")
endif()

set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
find_package(Threads REQUIRED)
include_directories(core)

set(warnings -Wall -Wextra -Wpedantic $<$<BOOL:${REPRIEVE_STRICT}>:-Werror>)
if(REPRIEVE_SANITIZE)
  set(REPRIEVE_ASSERTS ON)
  set(REPRIEVE_NATIVE_TESTS ON)
  add_compile_definitions(REPRIEVE_INLINE=inline)  # Instrumenting forced copies takes minutes.
  add_compile_options(-O1 -g1 -fsanitize=${REPRIEVE_SANITIZE} -fno-sanitize-recover=all)
  if(NOT REPRIEVE_SANITIZE STREQUAL "thread")
    add_compile_options(-Og)  # These take far longer to compile than to run.
  endif()
  add_link_options(-fsanitize=${REPRIEVE_SANITIZE})
endif()
add_compile_definitions(REPRIEVE_ASSERTS=$<BOOL:${REPRIEVE_ASSERTS}>)

# Each binary carries its own C++ runtime, as that of its host may be older (MATLAB) or absent.
if(MINGW)
  add_link_options(-static)
elseif(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND NOT APPLE AND NOT REPRIEVE_SANITIZE)
  include(CheckLinkerFlag)
  check_linker_flag(CXX -static-libstdc++ has_static_runtime)
  if(has_static_runtime)
    add_link_options(-static-libstdc++ LINKER:--exclude-libs,ALL)
  endif()
endif()

add_library(system OBJECT core/support/system.cpp)
target_compile_options(system PRIVATE ${warnings})

add_library(core STATIC core/support/thread_group.cpp core/search/searcher.cpp
                        core/dense/misses/alphabet.cpp core/dense/misses/boards.cpp)
target_compile_options(core PRIVATE ${warnings})
target_link_libraries(core PUBLIC Threads::Threads PRIVATE system)

# The oldest and the newest of the instruction sets, as core/support/target.hpp numbers them.
set(oldest 0)
set(newest 0)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64|amd64" AND CMAKE_SIZEOF_VOID_P EQUAL 8
   AND NOT CMAKE_OSX_ARCHITECTURES MATCHES "arm64")
  if(REPRIEVE_BUILDS STREQUAL "all")
    set(oldest -1)
    set(newest 2)
  else()
    include(CheckCXXSourceRuns)
    foreach(feature popcnt avx512vbmi2)
      check_cxx_source_runs("int main() { return !__builtin_cpu_supports(\"${feature}\"); }" runs_${feature})
    endforeach()
    if(NOT runs_popcnt)
      set(oldest -1)
    endif()
    if(REPRIEVE_BUILDS STREQUAL "runnable" AND runs_avx512vbmi2)
      set(newest 2)
    elseif(REPRIEVE_BUILDS STREQUAL "runnable")
      set(newest 1)
    endif()
  endif()
endif()
foreach(target core system)
  target_compile_definitions(${target} PRIVATE REPRIEVE_NEWEST_BUILD=${newest}
                                               REPRIEVE_BASELINE=$<BOOL:${oldest}>)
endforeach()

# Sources that name the target's namespace are compiled once for each instruction set.
set(engines engine_portable engine_avx2 engine_avx512 engine_baseline)  # The last has the index -1.
foreach(instructions RANGE ${oldest} ${newest})
  list(GET engines ${instructions} name)
  add_library(${name} OBJECT core/search/typed_searcher.cpp core/dense/misses/method.cpp
                             core/dense/wins/method.cpp)
  target_compile_definitions(${name} PRIVATE REPRIEVE_INSTRUCTIONS=${instructions})
  target_compile_options(${name} PRIVATE ${warnings})
  target_sources(core PRIVATE $<TARGET_OBJECTS:${name}>)
  if(instructions GREATER 0 AND MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    # GCC assumes a stack aligned for wide vectors, which Windows does not give (its bug 54412).
    target_compile_options(${name} PRIVATE -Wa,-muse-unaligned-vector-move)
  endif()
endforeach()

if(REPRIEVE_NATIVE_TESTS)
  foreach(test contracts stress model_stress)
    add_executable(${test} tests/native/${test}.cpp)
    target_compile_options(${test} PRIVATE ${warnings})
    target_link_libraries(${test} PRIVATE core)
  endforeach()
  return()
endif()

find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(nanobind CONFIG REQUIRED)
# A domain each, so that no exception passes from one runtime to the other.
nanobind_add_module(_core NB_SUPPRESS_WARNINGS NOMINSIZE FREE_THREADED NB_DOMAIN reprieve_core
                    core/python/core_bindings.cpp core/python/mixer_bindings.cpp)
target_compile_options(_core PRIVATE ${warnings} -O2)
target_link_libraries(_core PRIVATE core)

# -O3 takes longer to compile and is no faster. Fused arithmetic would change what is learned.
nanobind_add_module(_model NB_SUPPRESS_WARNINGS NOMINSIZE FREE_THREADED NB_DOMAIN reprieve_model
                    core/python/model_bindings.cpp)
target_compile_options(_model PRIVATE ${warnings} -O2 -ftree-vectorize -ffp-contract=off)
target_link_libraries(_model PRIVATE system)
install(TARGETS _core _model LIBRARY DESTINATION reprieve)

# Certificates. Neither module is linked with the engine, and the checker's source ships too.
foreach(name prover checker)
  nanobind_add_module(_${name} NB_SUPPRESS_WARNINGS NOMINSIZE FREE_THREADED
                      NB_DOMAIN reprieve_${name} core/python/${name}_bindings.cpp)
  target_compile_options(_${name} PRIVATE ${warnings} -O2)
  install(TARGETS _${name} LIBRARY DESTINATION reprieve)
endforeach()
target_link_libraries(_prover PRIVATE system)
install(FILES core/checker/check_certificate.cpp DESTINATION reprieve)
