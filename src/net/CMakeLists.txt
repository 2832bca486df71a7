# The parts, from the lowest up. Each uses only those before it.
kowaza_add_sources(kowaza
    # Packets as bytes.
    wire/read.c wire/write.c
    # A world that runs ahead on guesses, and is corrected.
    play/heard.c play/inputs.c play/simulation.c
    # Who plays, and what they tell each other.
    match/admit.c match/guest.c match/handshake.c match/host.c match/link.c match/match.c
    match/round.c
    # The built-in transport.
    udp/address.c)
kowaza_use_packages(kowaza libsodium)

include(CMakeDependentOption)
cmake_dependent_option(KOWAZA_ENET "Host and join matches over UDP (needs ENet)" ON
                       "NOT EMSCRIPTEN" OFF)
if(KOWAZA_ENET)
    kowaza_add_sources(kowaza udp/screen.c udp/udp.c)
    kowaza_use_packages(kowaza libenet)
else()
    kowaza_add_sources(kowaza udp/udp_none.c)
endif()
