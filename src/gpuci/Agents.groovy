package gpuci

/** Runs the body on the agent of a placement, when it is this cell's turn. It may wait for one whose cards are free. */
Object inTurn(Map placed, boolean awaitCards = false, Closure body) {
    return gpuCiAgent(agents: placed.agents, cards: placed.cards, count: placed.count, awaitCards: awaitCards) { body.call() }
}

/** Runs the body, which gets the agent's placement, on an agent that suits a demand. */
void onSuitable(Map demand, Closure body) {
    // An agent that connects while the cell waits may match its labels and still not do. The next try passes it over.
    for (int tried = 0; tried < 10; tried++) {
        cellPhase 'agent'
        Map here = null
        inTurn(gpuPlacement(demand)) {
            here = gpuPlacement(demand + [here: true, returnObstacle: true])
            if (!here.obstacle) {
                body.call(here)
            }
        }
        if (!here?.obstacle) {
            return
        }
        echo here.obstacle
    }
    error 'Ten agents in turn had the labels for this cell, and none would do. Give a label that tells the right ones apart.'
}

/** Tries the body up to three times, for as long as it loses its agent. */
void retryIfLost(Closure body) {
    retryWhile({ [agent(), nonresumable()] }, body)
}

/** The same, but only where a cluster took the agent away, as by pre-emption. Returns what the body does. */
Object retryIfTakenAway(Closure body) {
    return retryWhile({ [gpuAllocation()] }, body)
}

@SuppressWarnings('CatchException')
private Object retryWhile(Closure conditions, Closure body) {
    try {
        return body.call()
    } catch (Exception first) {
        // Every block costs the controller, so only a cell that has failed asks retry whether to go on.
        int tries = 0
        return retry(count: 3, conditions: conditions.call()) {
            if (tries++ == 0) {
                throw first
            }
            return body.call()
        }
    }
}
