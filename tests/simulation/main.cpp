// simulate STEPS [SEED]

#include <fmt/core.h>

#include "tests/simulation/world.hpp"
#include "tests/support/sample_shop.hpp"

namespace {

// Each world is short, since the whole log is verified after every step.
constexpr std::int64_t steps_in_a_world = 200;

int run(std::int64_t steps, std::int64_t first_seed) {
    const countersign::sample_shop sample;
    std::size_t deliveries = 0;
    for (auto seed = first_seed; seed < first_seed + steps / steps_in_a_world; ++seed) {
        countersign::simulation::world simulated(sample.business, seed);
        std::string story;
        try {
            for (std::int64_t step = 0; step < steps_in_a_world; ++step) {
                story.append(simulated.step()).append(", ");
            }
        } catch (const std::exception& error) {
            fmt::print(stderr, "{}\nSeed {}, after: {}\n", error.what(), seed, story);
            return 1;
        }
        deliveries += simulated.deliveries();
    }
    fmt::print("The five promises held through {} steps and {} deliveries.\n", steps, deliveries);
    return deliveries > 0 ? 0 : 1;
}

}  // namespace

int main(int argc, char** argv) try {
    const std::vector<std::string> given(argv + 1, argv + argc);
    return run(std::stoll(given.at(0)), given.size() > 1 ? std::stoll(given[1]) : 1);
} catch (const std::exception& error) {
    std::fputs(error.what(), stderr);  // NOLINT(cert-err33-c)
    return 2;
}
