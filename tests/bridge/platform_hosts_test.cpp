#include <boost/test/unit_test.hpp>

#include "bridge/channel.hpp"

BOOST_AUTO_TEST_CASE(a_token_goes_only_to_the_platforms_hosts) {
    const auto allowed = [](const char* url) {
        constexpr std::array<std::string_view, 2> domains{"lookaside.fbsbx.com", "fbcdn.net"};
        return countersign::is_platform_url(url, "https://graph.facebook.com", domains);
    };
    for (const auto* url : {"https://lookaside.fbsbx.com/whatsapp_business/attachments/?mid=1",
                            "https://a.xx.fbcdn.net/v", "https://graph.facebook.com/x"}) {
        BOOST_TEST(allowed(url), url);
    }
    for (const auto* url :
         {"http://lookaside.fbsbx.com/", "https://notfbcdn.net/", "https://fbcdn.net.example/",
          "https://fbcdn.net:444/", "https://fbcdn.net@example.com/"}) {
        BOOST_TEST(!allowed(url), url);
    }
}
