#include "core/text/fold.hpp"

#include <boost/test/unit_test.hpp>

#include "core/text/unicode.hpp"

BOOST_AUTO_TEST_SUITE(folding)
using namespace countersign;

BOOST_AUTO_TEST_CASE(spellings_of_one_text_fold_alike) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"ＰＲＩＣＥ？", " price "},
        {"pri\u200Bce\u00AD", " price "},
        {"Café's", " cafes "},
        {"₹५००/-", " ₹ 500 "},
        {"300rs", " 300 rs "},
        {"這個 多少 錢", " 这个多少钱 "},
        {"这个price多少", " 这个 price 多少 "},
        {"हज़ार", " हजार "},
        {"?!", " "},
        {"a\xff", " a \uFFFD "},
    };
    for (const auto& [text, words] : cases) {
        BOOST_TEST(fold_to_words(text) == words);
    }
}

BOOST_AUTO_TEST_CASE(the_characters_changed_counts_characters) {
    BOOST_TEST(characters_changed("您好", "您好") == 0U);
    BOOST_TEST(characters_changed("您好", "您们好") == 1U);
    BOOST_TEST(characters_changed("aaa", "aa") == 1U);
    BOOST_TEST(characters_changed("open at ten", "open by nine") == 5U);
}

BOOST_AUTO_TEST_SUITE_END()
