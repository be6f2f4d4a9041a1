# cmake -DPROGRAM=... -DOUTPUT=... -P manual.cmake: writes the man page from the program's own help.
function(describe)
  execute_process(COMMAND ${PROGRAM} ${ARGN} --help OUTPUT_VARIABLE help COMMAND_ERROR_IS_FATAL ANY)
  string(REGEX REPLACE "Usage: [^ ]*countersign" "Usage: countersign" help "${help}")
  string(REGEX REPLACE "  -h,--help [^\n]*\n" "" shown "${help}")
  string(REPLACE "Options:\n\n" "" shown "${shown}")
  string(STRIP "${shown}" shown)
  string(REPLACE "\\" "\\e" shown "${shown}")
  string(REPLACE "-" "\\-" shown "${shown}")
  string(JOIN " " name countersign ${ARGN})
  file(APPEND ${OUTPUT} ".SS ${name}\n.nf\n${shown}\n.fi\n")
  string(REGEX MATCH "\nSubcommands:.*" listed "${help}")
  string(REGEX MATCHALL "\n  [a-z-]+" commands "${listed}")
  foreach(command IN LISTS commands)
    string(STRIP "${command}" command)
    describe(${ARGN} ${command})
  endforeach()
endfunction()

file(WRITE ${OUTPUT} [[
.TH COUNTERSIGN 1
.SH NAME
countersign \- replies on WhatsApp and WeChat, each approved by a person
.SH SYNOPSIS
.B countersign
[\fB\-C\fR \fIDIR\fR] \fICOMMAND\fR
.SH DESCRIPTION
Results go to standard output and messages to standard error, and failure exits non-zero.
The server finishes its requests on SIGTERM, and reloads its certificates on SIGHUP.
The manual is in /usr/share/doc/countersign; begin with docs/operations.md.
.SH COMMANDS
]])
describe()
