"""The release number. The wheel and the CMake package read it from here."""

VERSION = "0.1.0"
