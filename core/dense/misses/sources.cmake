list(APPEND common_sources ${CMAKE_CURRENT_LIST_DIR}/alphabet.cpp ${CMAKE_CURRENT_LIST_DIR}/boards.cpp)
list(APPEND target_sources ${CMAKE_CURRENT_LIST_DIR}/method.cpp)
