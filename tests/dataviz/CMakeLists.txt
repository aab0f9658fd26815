if(TARGET dataviz)
  set(example ${PROJECT_SOURCE_DIR}/examples/dataviz)
  gnomon_test(csv
    SOURCES csv_test.cpp ${example}/columns.cpp ${example}/csv_reader.cpp ${example}/dataset.cpp
            ${example}/read_csv.cpp ${example}/swarm.cpp
    LIBRARIES ${GNOMON_LIBCSV} gnomon_system::glib gnomon_comma_locale)
  target_include_directories(csv_tests PRIVATE ${example})
endif()
