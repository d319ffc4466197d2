/* SPDX-License-Identifier: GPL-2.0-or-later */
#ifndef RELAY_H
#define RELAY_H

#include <linux/types.h>

/* The same numbers are in relay/src/channel.rs. */
enum relay_kind {
	RELAY_SET_PIN,	/* unit: the line; data: its level */
	RELAY_GET_PIN,	/* unit: the line; data: receives its level */
	RELAY_SPI,	/* unit: the bus; data: MOSI, replaced by MISO */
	RELAY_I2C,	/* unit: the address; data: what is written */
	RELAY_PWM,	/* unit: the channel; data: the period and the pulse in ns, as two __le32 */
};

/*
 * Hands one event to the program that reads /dev/relay, and waits for its answer. @sent and @answer are @length bytes
 * long, and either may be NULL. Returns -ENXIO if nothing on the wire took the event.
 */
int relay_exchange(enum relay_kind kind, u8 unit, const void *sent, void *answer, size_t length);

#endif
