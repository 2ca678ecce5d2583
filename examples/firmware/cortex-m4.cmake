# cmake -S . -B build --toolchain cortex-m4.cmake [-DCMAKE_C_COMPILER=/path/to/prismcc]
set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_SYSTEM_PROCESSOR arm)
if(NOT CMAKE_C_COMPILER)
  set(CMAKE_C_COMPILER prismcc)
endif()
set(CMAKE_C_FLAGS_INIT
  "--target=arm-none-eabi -mcpu=cortex-m4 -mthumb -mfpu=fpv4-sp-d16 -mfloat-abi=hard --specs=nano.specs")
set(CMAKE_EXE_LINKER_FLAGS_INIT --specs=nosys.specs)
find_program(CMAKE_AR arm-none-eabi-ar)
find_program(CMAKE_RANLIB arm-none-eabi-ranlib)

# No program links without the board's script.
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
