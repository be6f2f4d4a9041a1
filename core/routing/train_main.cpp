// The build runs this to train the router's model from the language packs' examples.
#include <iostream>

#include "core/routing/examples.hpp"

int main(int argc, char** argv) {
    using namespace countersign;
    if (argc != 2) {
        std::cerr << "usage: train_router OUTPUT\n";
        return 2;
    }
    try {
        write_file(argv[1], intent_model::train(load_examples({}, pack_source::shipped)));
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
}
