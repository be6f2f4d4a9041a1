#pragma once

#include <boost/system/result.hpp>
#include <stdexcept>
#include <string>
#include <vector>

#include "core/base/names.hpp"

namespace countersign {

BOOST_DEFINE_ENUM_CLASS(refusal, bad_request, unauthenticated, forbidden, not_found, method_not_allowed,
                        conflict, unacceptable, too_many_requests, unavailable)

// Why a request was not carried out, in words that the person who made it can act on.
struct problem {
    refusal code;
    std::string detail;
    std::string findings;  // JSON, when checks of a text are the cause
    std::string needs;     // one word for what would let the request pass, such as "confirm"
};

template <class T>
using result = boost::system::result<T, problem>;

// What `result::value()` throws. It becomes the problem's response at the request boundary.
struct problem_error : std::runtime_error {
    explicit problem_error(const problem& found) : std::runtime_error(found.detail), cause(found) {}
    problem cause;
};

[[noreturn]] inline void throw_exception_from_error(const problem& found, const boost::source_location&) {
    throw problem_error(found);
}

}  // namespace countersign
