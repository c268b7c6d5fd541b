# Defines clbuiltins::clbuiltins (shared), clbuiltins::static and, if it is installed, clbuiltins::acl.
if(TARGET clbuiltins::clbuiltins)
  return()
endif()
get_filename_component(_clbuiltins_prefix "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)

function(_clbuiltins_import name kind file)
  add_library(clbuiltins::${name} ${kind} IMPORTED)
  set_target_properties(clbuiltins::${name} PROPERTIES
    IMPORTED_LOCATION "${_clbuiltins_prefix}/lib/${file}"
    INTERFACE_INCLUDE_DIRECTORIES "${_clbuiltins_prefix}/include"
    INTERFACE_LINK_LIBRARIES "${ARGN}")
endfunction()

_clbuiltins_import(clbuiltins SHARED libclbuiltins.so.0)
_clbuiltins_import(static STATIC libclbuiltins.a pthread dl m)
if(EXISTS "${_clbuiltins_prefix}/lib/libamdhsacl64.so")
  _clbuiltins_import(acl SHARED libamdhsacl64.so)
endif()
unset(_clbuiltins_prefix)
