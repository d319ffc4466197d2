// SPDX-License-Identifier: GPL-2.0-or-later
#include <linux/gpio/driver.h>
#include <linux/module.h>
#include <linux/of.h>
#include <linux/platform_device.h>

#include "relay.h"

#define LINES 28

static DECLARE_BITMAP(outputs, LINES);

static int relay_gpio_get(struct gpio_chip *chip, unsigned int line)
{
	u8 level;

	return relay_exchange(RELAY_GET_PIN, line, NULL, &level, 1) ?: level;
}

static void relay_gpio_set(struct gpio_chip *chip, unsigned int line, int value)
{
	u8 level = !!value;

	relay_exchange(RELAY_SET_PIN, line, &level, NULL, 1);
}

static int relay_gpio_get_direction(struct gpio_chip *chip, unsigned int line)
{
	return test_bit(line, outputs) ? GPIO_LINE_DIRECTION_OUT : GPIO_LINE_DIRECTION_IN;
}

static int relay_gpio_make_input(struct gpio_chip *chip, unsigned int line)
{
	clear_bit(line, outputs);
	return 0;
}

static int relay_gpio_make_output(struct gpio_chip *chip, unsigned int line, int value)
{
	set_bit(line, outputs);
	relay_gpio_set(chip, line, value);
	return 0;
}

/* A line that is let go keeps its level, so only cess-hwd itself can leave the motors asleep. */
static struct gpio_chip relay_gpio_chip = {
	.label = "relay",
	.owner = THIS_MODULE,
	.base = -1,
	.ngpio = LINES,
	.can_sleep = true,
	.get = relay_gpio_get,
	.set = relay_gpio_set,
	.get_direction = relay_gpio_get_direction,
	.direction_input = relay_gpio_make_input,
	.direction_output = relay_gpio_make_output,
};

static int relay_gpio_probe(struct platform_device *platform)
{
	relay_gpio_chip.parent = &platform->dev;
	return devm_gpiochip_add_data(&platform->dev, &relay_gpio_chip, NULL);
}

static const struct of_device_id relay_gpio_matches[] = { { .compatible = "cyberchess,relay-gpio" }, {} };

static struct platform_driver relay_gpio_driver = {
	.probe = relay_gpio_probe,
	.driver = { .name = "relay-gpio", .of_match_table = relay_gpio_matches },
};
module_platform_driver(relay_gpio_driver);

MODULE_DESCRIPTION("Test-only GPIO controller that a program answers");
MODULE_LICENSE("GPL");
