// SPDX-License-Identifier: GPL-2.0-or-later
/*
 * /dev/relay, which carries the events of every relayed wire in one order. A read gives a struct event. The write
 * that follows gives a byte that tells whether the event was taken, and then the data as the chips left it.
 */
#include <linux/completion.h>
#include <linux/miscdevice.h>
#include <linux/module.h>
#include <linux/rtmutex.h>
#include <linux/timekeeping.h>
#include <linux/uaccess.h>

#include "relay.h"

static struct event {
	__le64 time_ns;
	u8 kind;
	u8 unit;
	u8 data[4096];
} __packed event;
static size_t data_length;
static u8 taken;

/* The step thread is a real-time one, and must not wait behind an ordinary thread that is off the processor. */
static DEFINE_RT_MUTEX(one_at_a_time);
static DECLARE_COMPLETION(asked);
static DECLARE_COMPLETION(answered);

int relay_exchange(enum relay_kind kind, u8 unit, const void *sent, void *answer, size_t length)
{
	int status;

	if (length > sizeof(event.data))
		return -EMSGSIZE;

	rt_mutex_lock(&one_at_a_time);
	event.time_ns = cpu_to_le64(ktime_get_ns());
	event.kind = kind;
	event.unit = unit;
	data_length = length;
	if (sent)
		memcpy(event.data, sent, length);
	else
		memset(event.data, 0, length);

	complete(&asked);
	wait_for_completion(&answered);

	if (answer)
		memcpy(answer, event.data, length);
	status = taken ? 0 : -ENXIO;
	rt_mutex_unlock(&one_at_a_time);
	return status;
}
EXPORT_SYMBOL_GPL(relay_exchange);

static ssize_t channel_read(struct file *file, char __user *buffer, size_t size, loff_t *offset)
{
	if (size < sizeof(event))
		return -EINVAL;
	if (wait_for_completion_interruptible(&asked))
		return -ERESTARTSYS;
	size = offsetof(struct event, data) + data_length;
	return copy_to_user(buffer, &event, size) ? -EFAULT : size;
}

static ssize_t channel_write(struct file *file, const char __user *buffer, size_t size, loff_t *offset)
{
	if (size != 1 + data_length)
		return -EINVAL;
	if (get_user(taken, buffer) || copy_from_user(event.data, buffer + 1, data_length))
		return -EFAULT;
	complete(&answered);
	return size;
}

static const struct file_operations channel_operations = {
	.owner = THIS_MODULE,
	.read = channel_read,
	.write = channel_write,
};

static struct miscdevice channel = {
	.minor = MISC_DYNAMIC_MINOR,
	.name = "relay",
	.fops = &channel_operations,
};
module_misc_device(channel);

MODULE_DESCRIPTION("Test-only channel from relayed wires to a program");
MODULE_LICENSE("GPL");
