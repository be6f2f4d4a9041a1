#define BOOST_TEST_MODULE countersign
#include <boost/test/unit_test.hpp>
