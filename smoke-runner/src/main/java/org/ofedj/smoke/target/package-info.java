/** The places where a set can be tested: this machine, a guest, hosts over ssh, a Slurm job. */
@NullMarked
package org.ofedj.smoke.target;

import org.jspecify.annotations.NullMarked;
