"""Links a kernel's bitcode with its builtins: link_kernel.py SELECTOR KERNEL.bc OUT.bc"""

import os
import subprocess
import sys

import clbuiltins

if len(sys.argv) != 4:
    sys.exit(__doc__)
selector, kernel, output = sys.argv[1:]
libraries = [str(library.path) for library in clbuiltins.lib_descs(selector)]
llvm_link = os.environ.get("LLVM_LINK", "llvm-link")
# The kernel goes first: llvm-link takes only the builtins that are already called.
subprocess.run([llvm_link, kernel, *libraries, "-o", output], check=True)
