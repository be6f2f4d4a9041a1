#include "core/store/search_purge.hpp"

#include <fmt/core.h>

#include <boost/test/unit_test.hpp>

#include "core/store/connection.hpp"
#include "core/store/search.hpp"

BOOST_AUTO_TEST_SUITE(search_purge)
using namespace countersign;

struct search_index {
    store::connection db{":memory:", store::access::write};
    row_id last = 0;

    row_id add(const std::string& terms) {
        db.run("INSERT INTO message_search (rowid, terms) VALUES (?, ?)", ++last, terms);
        return last;
    }
    void add_pages(int count) {
        for (int number = 0; number < count; ++number) {
            add(fmt::format("{}{:x<4000}", number, ""));
        }
    }
    std::int64_t matches(const std::string& word) {
        return db.one<std::int64_t>("SELECT count(*) FROM message_search(?)", word).value();
    }
    bool stores(const std::string& letters) {
        return db
            .one<row_id>("SELECT id FROM message_search_data WHERE instr(block, CAST(? AS BLOB))", letters)
            .has_value();
    }
};

BOOST_FIXTURE_TEST_CASE(it_survives_years_of_erasures, search_index) {
    constexpr int erasures = 1200;
    // The levels pile up only in an index of more than a page.
    add_pages(3);
    for (int round = 0; round < erasures; ++round) {
        add("kept");
        store::drop_from_search(db, add("zsecret"));
        BOOST_REQUIRE(stores("secret"));
        store::purge_search_index(db);
        BOOST_REQUIRE(!stores("secret"));
    }
    BOOST_TEST(matches("kept") == erasures);
    db.run("INSERT INTO message_search (message_search) VALUES ('integrity-check')");
}

BOOST_FIXTURE_TEST_CASE(it_resumes_and_finishes_though_messages_came_meanwhile, search_index) {
    add_pages(500);
    for (int arrivals = 1; arrivals <= 5; ++arrivals) {
        const auto secret = add("zsecret");
        db.run("INSERT INTO message_search (message_search) VALUES ('optimize')");
        store::drop_from_search(db, secret);
        // As a crash after its first step would leave it.
        db.run("UPDATE instance SET search_purge = 'begun'");
        store::merge_message_index(db, -200);
        for (int count = 0; count < arrivals; ++count) {
            add("hello");
        }
        BOOST_REQUIRE(stores("secret"));
        store::purge_search_index(db);
        BOOST_TEST(!stores("secret"));
    }
}

BOOST_FIXTURE_TEST_CASE(it_rewrites_nothing_without_a_deletion, search_index) {
    add("one");
    add("two");
    const auto changes = [&] { return db.one<std::int64_t>("SELECT total_changes()").value(); };
    const auto before = changes();
    store::purge_search_index(db);
    BOOST_TEST(changes() == before);
}

BOOST_AUTO_TEST_SUITE_END()
