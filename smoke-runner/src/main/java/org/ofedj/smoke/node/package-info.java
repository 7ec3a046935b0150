/**
 * Running programs on a node. Every target offers a shell behind a pair of pipes; through it the
 * packages are staged and the agent is started, and from then on all nodes look alike.
 */
@NullMarked
package org.ofedj.smoke.node;

import org.jspecify.annotations.NullMarked;
