package gpuci

/** Runs the body, which gets the agent's placement, on an agent that suits a demand. */
void onSuitable(Map demand, Closure body) {
    retryIfLost {
        // An agent that connects while the cell waits may match its labels and still not do. The next try passes it over.
        for (int tried = 0; tried < 10; tried++) {
            String obstacle = tryOneAgent(demand, body)
            if (!obstacle) {
                return
            }
            echo obstacle
        }
        error 'Ten agents in turn had the labels for this cell, and none would do. Give a label that tells the right ones apart.'
    }
}

/** What the current agent must compile for, so that any card of the fleet that suits a demand can run it. */
List<String> architecturesAhead(Map demand) {
    return gpuPlacement(demand + [ahead: true, os: osOf(isUnix())]).architectures
}

/** Runs the body on an agent whose cards can run what a cell has built. They are kept for its first withGpu. */
void withCardsFor(Map demand, Map cell, boolean unix, Closure body) {
    Map built = cell.findAll { name, value -> ['cuda', 'rocm', 'architectures'].contains(name) && demand.containsKey(name) }
    retryIfLost {
        cellPhase 'card'
        Map placed = gpuPlacement(demand + built + [ahead: true, os: osOf(unix)])
        gpuCiAgent(agents: placed.agents, cards: placed.cards, count: cell.gpus, reserve: true) { body.call(placed.cards) }
    }
}

private String tryOneAgent(Map demand, Closure body) {
    String obstacle = null
    cellPhase 'agent'
    Map wanted = gpuPlacement(demand)
    gpuCiAgent(agents: wanted.agents, cards: wanted.cards, count: wanted.cards ? demand.gpus ?: 1 : 0) {
        Map placed = gpuPlacement(demand + [here: true, returnObstacle: true])
        obstacle = placed.obstacle
        if (!obstacle) {
            body.call(placed)
        }
    }
    return obstacle
}

private void retryIfLost(Closure body) {
    retry(count: 3, conditions: [agent(), nonresumable()]) { body.call() }
}

/** No toolchain here has a release for macOS. */
private String osOf(boolean unix) {
    return unix ? 'linux' : 'windows'
}
