// SPDX-License-Identifier: GPL-2.0-or-later
#include <linux/i2c.h>
#include <linux/module.h>
#include <linux/of.h>
#include <linux/platform_device.h>

#include "relay.h"

static int relay_i2c_transfer(struct i2c_adapter *adapter, struct i2c_msg *messages, int count)
{
	for (struct i2c_msg *message = messages; message < messages + count; message++) {
		int status;

		/* The clocks are only ever written to. */
		if (message->flags & I2C_M_RD)
			return -EOPNOTSUPP;
		status = relay_exchange(RELAY_I2C, message->addr, message->buf, NULL, message->len);
		if (status)
			return status;
	}
	return count;
}

static u32 relay_i2c_functionality(struct i2c_adapter *adapter)
{
	return I2C_FUNC_I2C;
}

static const struct i2c_algorithm relay_i2c_algorithm = {
	.master_xfer = relay_i2c_transfer,
	.functionality = relay_i2c_functionality,
};

static int relay_i2c_probe(struct platform_device *platform)
{
	struct i2c_adapter *adapter = devm_kzalloc(&platform->dev, sizeof(*adapter), GFP_KERNEL);

	if (!adapter)
		return -ENOMEM;
	strscpy(adapter->name, "relay", sizeof(adapter->name));
	adapter->owner = THIS_MODULE;
	adapter->algo = &relay_i2c_algorithm;
	adapter->dev.parent = &platform->dev;
	adapter->dev.of_node = platform->dev.of_node;
	return devm_i2c_add_adapter(&platform->dev, adapter);
}

static const struct of_device_id relay_i2c_matches[] = { { .compatible = "cyberchess,relay-i2c" }, {} };

static struct platform_driver relay_i2c_driver = {
	.probe = relay_i2c_probe,
	.driver = { .name = "relay-i2c", .of_match_table = relay_i2c_matches },
};
module_platform_driver(relay_i2c_driver);

MODULE_DESCRIPTION("Test-only I2C bus that a program answers");
MODULE_LICENSE("GPL");
