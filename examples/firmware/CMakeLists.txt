cmake_minimum_required(VERSION 3.20)
project(ticker C)

add_executable(ticker.elf main.c board.c startup.c)
target_compile_options(ticker.elf PRIVATE -Os -g -Wall -ffunction-sections -fdata-sections -fstack-usage)
target_link_options(ticker.elf PRIVATE
  -nostartfiles -T ${CMAKE_SOURCE_DIR}/mps2.ld -Wl,--gc-sections,--print-memory-usage --stack-report)
