#include "core/guard/scanner.hpp"

#include <boost/test/unit_test.hpp>

#include "core/routing/examples.hpp"

BOOST_AUTO_TEST_SUITE(guard)
using namespace countersign;

BOOST_AUTO_TEST_CASE(masking_sees_across_lines_and_down_columns) {
    const lexicon words("no instance");
    const std::vector<std::pair<std::string, std::string>> cases{
        {"₹\n1,20,\n000 now", "[hidden] now"},
        {"Price list\nRing 640\nChain 950", "Price list\nRing [hidden]\nChain [hidden]"},
        {"| Size | Price |\n| 12 | 640 |\n\nRoom 7", "| Size | Price |\n| 12 | [hidden] |\n\nRoom 7"},
        {"Save 10%. It is 92% silver.", "Save [hidden]. It is 92% silver."},
    };
    for (const auto& [text, masked] : cases) {
        BOOST_TEST(mask_amounts(words, text, masking::prices) == masked);
    }
    BOOST_TEST(mask_amounts(words, "X200 for 450?", masking::prices_and_bare_numbers) ==
               "X200 for [hidden]?");
}

BOOST_AUTO_TEST_CASE(training_is_repeatable) {
    auto examples = load_examples({}, pack_source::shipped);
    BOOST_TEST(examples.size() > 20'000U);
    std::size_t index = 0;
    std::erase_if(examples, [&](const example&) { return index++ % 40 != 0; });
    const auto first = intent_model::train(examples);
    BOOST_TEST((first == intent_model::train(examples)));
}

BOOST_AUTO_TEST_SUITE_END()
