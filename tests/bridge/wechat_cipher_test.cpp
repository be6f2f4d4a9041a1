#include <boost/test/unit_test.hpp>

#include "bridge/wechat/cipher.hpp"

BOOST_AUTO_TEST_SUITE(wechat_cipher)
using namespace countersign::wechat;

// From WxJava's tests. The key's spare bits are set, and only `random` proves the IV.
BOOST_AUTO_TEST_CASE(a_non_canonical_key) {
    const cipher key("abcdefghijklmnopqrstuvwxyz0123456789ABCDEFG");
    const std::string encrypted =
        "jn1L23DB+6ELqJ+6bruv21Y6MD7KeIfP82D6gU39rmkgczbWwt5+3bnyg5K55bgVtVzd832WzZGMhkP72vVOfg==";
    const auto opened = key.decrypt(encrypted).value();
    BOOST_TEST(opened.random == "aaaabbbbccccdddd");
    BOOST_TEST(opened.message == "我是中文abcd123");
    BOOST_TEST(opened.app_id == "wxb11529c136998cb6");
    BOOST_TEST(key.encrypt(opened) == encrypted);
}

BOOST_AUTO_TEST_CASE(every_padding_length_round_trips_and_another_key_fails) {
    const cipher key(std::string(43, 'A'));
    const cipher other(std::string(43, 'B'));
    for (std::size_t length = 0; length < 100; ++length) {
        const envelope content{std::string(16, 'r'), std::string(length, 'm'), "wx1"};
        BOOST_TEST(key.decrypt(key.encrypt(content)).value().message == content.message);
        BOOST_TEST(!other.decrypt(key.encrypt(content)).has_value());
    }
    for (const auto* broken : {"", "AAAA", "not base64!", "AAAAAAAAAAAAAAAAAAAAAA=="}) {
        BOOST_TEST(!key.decrypt(broken).has_value());
    }
}

BOOST_AUTO_TEST_CASE(signatures_sort_bytewise) {
    BOOST_TEST(signature_of({"AAAAA", "1714112445", "415670741"}) ==
               "6c5c811b55cc85e0e1b54100749188c20beb3f5d");
}

BOOST_AUTO_TEST_SUITE_END()
