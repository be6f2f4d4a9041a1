#include <boost/test/unit_test.hpp>

#include "bridge/notifiers/signatures.hpp"

BOOST_AUTO_TEST_SUITE(notifier_signatures)
using namespace countersign;

BOOST_AUTO_TEST_CASE(known_answers) {
    BOOST_TEST(dingtalk_signature("demo", 1700000000000) == "xfnlAuOK5y01v9a1lNRpnLkBRS0dfla0aOWLQMANQuE=");
    BOOST_TEST(feishu_signature("demo", 1700000000) == "8oT2n3SMKFfEnDoiwer8BUM/SjKLwe9SqoEIHlhDTKo=");
    // The vector that Standard Webhooks publishes.
    BOOST_TEST(standard_webhook_signature(
                   "whsec_MfKQ9r8GKYqrTwjUPD8ILPZIo2LaLaSw", "msg_p5jXN8AQM9LWM0D4loKWxJek", 1614265330,
                   R"({"test": 2432232314})") == "v1,g0hM9SsE+OTPJTGt/tmIKtSyZlE3uFJELVlNIOLJ1OE=");
}

BOOST_AUTO_TEST_SUITE_END()
