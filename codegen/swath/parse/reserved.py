"""Names that C++, its compilers and its standard headers have taken."""

KEYWORDS = frozenset(
    """
    alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t char16_t char32_t class co_await
    co_return co_yield compl concept const const_cast consteval constexpr constinit continue contract_assert decltype
    default delete do double dynamic_cast else enum explicit export extern false float for friend goto if inline int long
    mutable namespace new noexcept not not_eq nullptr operator or or_eq private protected public register
    reinterpret_cast requires return short signed sizeof static static_assert static_cast struct switch template this
    thread_local throw true try typedef typeid typename typeof union unsigned using virtual void volatile wchar_t while
    xor xor_eq
    """.split()
)


def is_object_macro(name: str) -> bool:
    return name in ("errno", "linux", "unix", "NULL", "EOF", "assert", "stdin", "NAN", "INFINITY", "offsetof")


def is_function_macro(name: str) -> bool:
    return name in ("alloca", "va_arg")


def is_global(name: str) -> bool:
    return name in ("main", "time", "index", "random", "log")
