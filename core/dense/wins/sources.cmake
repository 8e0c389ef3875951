list(APPEND target_sources ${CMAKE_CURRENT_LIST_DIR}/method.cpp)
